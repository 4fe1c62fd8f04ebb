#include "viewer/still.hpp"

#include <utility>

namespace mote::viewer {

using namespace std::chrono_literals;

void Still::show(editor::Playback& playback, const editor::Playback::Screen& screen) {
  const auto now = std::chrono::steady_clock::now();
  if (std::exchange(size_, screen.size) != screen.size || !playback.is_still(screen) ||
      playback.quality() == Quality{} || (!is_shown() && ImGui::IsAnyMouseDown()) || size_.width == 0 ||
      size_.height == 0) {
    last_change_ = now;
    renderer_.remove_image(std::exchange(image_, ImTextureID_Invalid));
  }
  if (now < last_change_ + 400ms) return;
  if (!is_shown()) {
    last_change_ = now;  // If it fails, it is not tried again at once.
    image_ = renderer_.add_image(size_, playback.screenshot(screen).rgba.data());
    last_change_ = {};
  }
  const ImVec2 scale = ImGui::GetIO().DisplayFramebufferScale;
  const auto at = [&](std::uint32_t x, std::uint32_t y) {
    return ImVec2(static_cast<float>(screen.corner[0] + x) / scale.x,
                  static_cast<float>(screen.corner[1] + y) / scale.y);
  };
  ImGui::GetBackgroundDrawList()->AddImage(image_, at(0, 0), at(size_.width, size_.height));
}

}  // namespace mote::viewer
