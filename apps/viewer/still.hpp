#pragma once

#include <chrono>

#include "editor/playback.hpp"
#include "viewer/ui_renderer.hpp"

namespace mote::viewer {

/// A paused picture that has been left alone for a moment is drawn once at full quality, and after that only shown.
class Still {
public:
  explicit Still(UiRenderer& renderer) : renderer_(renderer) {}

  /// Call in every frame, before ImGui renders. If it has a picture, it puts that behind the panels.
  void show(editor::Playback& playback, const editor::Playback::Screen& screen);

  [[nodiscard]] bool is_shown() const { return image_ != ImTextureID_Invalid; }

private:
  UiRenderer& renderer_;
  ImTextureID image_ = ImTextureID_Invalid;
  Size size_;
  std::chrono::steady_clock::time_point last_change_;
};

}  // namespace mote::viewer
