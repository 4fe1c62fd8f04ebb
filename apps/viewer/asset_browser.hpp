#pragma once

#include <future>
#include <map>

#include "viewer/editor_state.hpp"
#include "viewer/folder_browser.hpp"
#include "viewer/theme.hpp"
#include "viewer/ui_renderer.hpp"

namespace mote::viewer {

/// The dialog that chooses a file for a key, by its thumbnail: a shipped one, or one of the user's own.
class AssetBrowser {
public:
  AssetBrowser(UiRenderer& renderer, const Fonts& fonts) : renderer_(renderer), fonts_(fonts) {}

  void show(EditorState& state, bool just_opened);

private:
  struct Thumbnail {
    ImTextureID image = ImTextureID_Invalid;
    Size size;
    std::string problem;
  };

  void open(const EditorState& state);
  void list_folder(const std::filesystem::path& folder);

  /// Null until it has been made, which is done in the background, one at a time.
  const Thumbnail* thumbnail_of(const editor::AssetFile& file);
  void collect_thumbnail();

  /// A folder's name ends in a slash. True if it is clicked.
  bool tile(const editor::AssetFile& file, const std::string& name, float side);

  UiRenderer& renderer_;
  const Fonts& fonts_;
  KeyInfo::File kind_ = KeyInfo::File::none;
  FolderBrowser browser_;
  std::vector<std::string> shipped_;
  bool shows_shipped_ = true;
  std::map<editor::AssetFile, Thumbnail> thumbnails_;
  editor::AssetFile awaited_file_;
  std::future<Result<Image>> awaited_;
};

}  // namespace mote::viewer
