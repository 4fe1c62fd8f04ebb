#pragma once

#include <chrono>

#include "editor/playback.hpp"
#include "viewer/ui_renderer.hpp"

namespace mote::viewer {

/// Caches the paused frame: after a moment without changes it is rendered once at full quality, and then reused.
class PausedFrameCache {
public:
  explicit PausedFrameCache(UiRenderer& renderer) : renderer_(renderer) {}

  /// Call in every frame, before ImGui renders. Draws the cached image, if any, behind the panels.
  void show(editor::Playback& playback, const editor::Playback::Viewport& viewport);

  [[nodiscard]] bool is_shown() const { return image_ != ImTextureID_Invalid; }

private:
  UiRenderer& renderer_;
  ImTextureID image_ = ImTextureID_Invalid;
  Size size_;
  std::chrono::steady_clock::time_point last_change_;
};

}  // namespace mote::viewer
