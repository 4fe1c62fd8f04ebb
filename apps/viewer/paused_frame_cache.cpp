#include "viewer/paused_frame_cache.hpp"

#include <utility>

namespace mote::viewer {

using namespace std::chrono_literals;

void PausedFrameCache::show(editor::Playback& playback, const editor::Playback::Viewport& viewport) {
  const auto now = std::chrono::steady_clock::now();
  if (std::exchange(size_, viewport.size) != viewport.size || !playback.is_still(viewport) ||
      playback.quality() == Quality{} || (!is_shown() && ImGui::IsAnyMouseDown()) || size_.width == 0 ||
      size_.height == 0) {
    last_change_ = now;
    renderer_.remove_image(std::exchange(image_, ImTextureID_Invalid));
  }
  if (now < last_change_ + 400ms) return;
  if (!is_shown()) {
    last_change_ = now;  // Delays the retry if rendering throws.
    image_ = renderer_.add_image(size_, playback.screenshot(viewport).rgba.data());
    last_change_ = {};
  }
  const ImVec2 scale = ImGui::GetIO().DisplayFramebufferScale;
  const auto at = [&](std::uint32_t x, std::uint32_t y) {
    return ImVec2(static_cast<float>(viewport.corner[0] + x) / scale.x,
                  static_cast<float>(viewport.corner[1] + y) / scale.y);
  };
  ImGui::GetBackgroundDrawList()->AddImage(image_, at(0, 0), at(size_.width, size_.height));
}

}  // namespace mote::viewer
