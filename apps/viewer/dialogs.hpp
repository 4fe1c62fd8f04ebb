#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "viewer/session.hpp"
#include "viewer/theme.hpp"
#include "viewer/ui_renderer.hpp"

namespace mote::viewer {

/// Shows whichever dialog the session is in.
class Dialogs {
public:
  Dialogs(UiRenderer& renderer, const Fonts& fonts);

  void show(Session& session);

private:
  void title(std::string_view words) const;
  void gallery(Session& session) const;
  void browser(Session& session);
  void enter(const std::filesystem::path& folder);
  void save_as(Session& session);
  void unsaved(Session& session) const;
  void conflict(Session& session) const;
  void recovered(Session& session) const;
  void keys() const;

  const Fonts& fonts_;
  std::map<std::string, ImTextureID> thumbnails_;
  Session::Dialog shown_ = Session::Dialog::none;
  bool is_new_ = false;
  std::string typed_;
  std::filesystem::path folder_;
  std::vector<std::string> entries_;  ///< Of that folder: its folders, which end in a slash, and then its effects.
};

}  // namespace mote::viewer
