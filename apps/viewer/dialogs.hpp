#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "viewer/editor_state.hpp"
#include "viewer/theme.hpp"
#include "viewer/ui_renderer.hpp"

namespace mote::viewer {

/// Shows the modal dialog that the editor's state selects.
class Dialogs {
public:
  Dialogs(UiRenderer& renderer, const Fonts& fonts);

  void show(EditorState& state);

private:
  void title(std::string_view content) const;
  void gallery(EditorState& state) const;
  void browser(EditorState& state);
  void enter(const std::filesystem::path& folder);
  void save_as(EditorState& state);
  void unsaved(EditorState& state) const;
  void conflict(EditorState& state) const;
  void recovered(EditorState& state) const;
  void keys() const;

  const Fonts& fonts_;
  std::map<std::string, ImTextureID> thumbnails_;
  EditorState::Dialog shown_ = EditorState::Dialog::none;
  bool just_opened_ = false;
  std::string typed_;
  std::filesystem::path folder_;
  std::vector<std::string> entries_;  ///< In `folder_`: subfolders, which end in a slash, and then effects.
};

}  // namespace mote::viewer
