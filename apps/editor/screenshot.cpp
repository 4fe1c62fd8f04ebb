#include "editor/screenshot.hpp"

#include <algorithm>
#include <utility>

namespace mote::editor {
namespace {

constexpr double longest_thinned_life = 10;  // As in shaders/lib/thinning.wgsl.

}  // namespace

std::optional<Image> Screenshot::after_frame(Playback& playback, const Playback::Screen& screen) {
  const double now = playback.time_reached();
  if (now < thinned_at_) thinned_until_ = -1;
  if (const EffectInfo* effect = playback.info(); effect != nullptr && !was_adaptive_) {
    // A crowd is never thinned, and is the slowest to simulate again.
    const bool is_only_crowd = effect->has_crowds && effect->emitters.size() == 1;
    const bool thins_births = playback.simulated_share() < 1 && !is_only_crowd;
    if (thins_births || (effect->scene.trail && playback.quality() != Quality{})) {
      const double seconds = (thins_births ? longest_thinned_life : 0) + trail_seconds(effect->scene);
      thinned_at_ = now;
      thinned_until_ = std::max(thinned_until_, now + seconds);
    }
  }
  if (!is_requested_) return std::nullopt;
  if (now <= std::exchange(thinned_until_, -1)) {
    was_adaptive_ = std::exchange(playback.settings().adaptive, false);
    const double time = playback.time();
    playback.restart();
    playback.seek(time);
  }
  if (playback.is_seeking()) return std::nullopt;
  is_requested_ = false;
  playback.settings().adaptive = std::exchange(was_adaptive_, std::nullopt).value_or(playback.settings().adaptive);
  return playback.screenshot(screen);
}

}  // namespace mote::editor
