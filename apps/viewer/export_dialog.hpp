#pragma once

#include <array>

#include "viewer/editor_state.hpp"
#include "viewer/folder_browser.hpp"
#include "viewer/theme.hpp"

namespace mote::viewer {

/// The settings of an export. Each kind keeps its own, from one export to the next.
class ExportDialog {
public:
  explicit ExportDialog(const Fonts& fonts) : fonts_(fonts) {}

  /// `viewport` is in logical pixels.
  void show(EditorState& state, bool just_opened, Size viewport);

private:
  void open(const EditorState& state, Size viewport);

  const Fonts& fonts_;
  std::array<editor::ExportSettings, 3> settings_;  ///< In the order of their kinds.
  FolderBrowser browser_;
  std::size_t kind_ = 0;
  std::string document_;  ///< That the settings are for.
};

/// A running export's progress, and the button that cancels it, in the current window.
void export_progress(editor::ExportJob& job, const std::string& path);

}  // namespace mote::viewer
