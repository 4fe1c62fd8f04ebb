#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "viewer/studio.hpp"
#include "viewer/theme.hpp"
#include "viewer/ui_renderer.hpp"

namespace mote::viewer {

/// Shows whichever dialog the studio is in.
class Dialogs {
public:
  Dialogs(UiRenderer& renderer, const Fonts& fonts);

  void show(Studio& studio);

private:
  void title(std::string_view words) const;
  void gallery(Studio& studio) const;
  void browser(Studio& studio);
  void enter(const std::filesystem::path& folder);
  void save_as(Studio& studio);
  void unsaved(Studio& studio) const;
  void conflict(Studio& studio) const;
  void recovered(Studio& studio) const;
  void keys() const;

  const Fonts& fonts_;
  std::map<std::string, ImTextureID> thumbnails_;
  Studio::Dialog shown_ = Studio::Dialog::none;
  bool is_new_ = false;
  std::string typed_;
  std::filesystem::path folder_;
  std::vector<std::string> entries_;  ///< Of that folder: its folders, which end in a slash, and then its effects.
};

}  // namespace mote::viewer
