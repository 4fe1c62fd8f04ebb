#pragma once

#include <map>
#include <string>
#include <vector>

#include "viewer/asset_browser.hpp"
#include "viewer/editor_state.hpp"
#include "viewer/export_dialog.hpp"
#include "viewer/theme.hpp"
#include "viewer/ui_renderer.hpp"

namespace mote::viewer {

/// Shows the modal dialog that the editor's state selects.
class Dialogs {
public:
  Dialogs(UiRenderer& renderer, const Fonts& fonts);

  /// `viewport` is in logical pixels.
  void show(EditorState& state, Size viewport);

private:
  void contents(EditorState& state, Size viewport);
  void title(std::string_view content) const { dialog_title(fonts_, content); }
  void effect_cards(EditorState& state, const std::string& folder, const std::vector<std::string>& names,
                    int columns) const;
  void open(EditorState& state);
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
  FolderBrowser browser_;
  AssetBrowser asset_browser_;
  ExportDialog export_dialog_;
};

}  // namespace mote::viewer
