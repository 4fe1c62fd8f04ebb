#include "editor/screenshot.hpp"

#include <algorithm>
#include <utility>

namespace mote::editor {
namespace {

constexpr double max_thinned_lifetime = 10;  // As in shaders/lib/thinning.wgsl.

}  // namespace

std::optional<Image> Screenshot::after_frame(Playback& playback, const Playback::Viewport& viewport) {
  const double now = playback.time_reached();
  if (now < thinned_at_) thinned_until_ = -1;
  if (const EffectInfo* effect = playback.info(); effect != nullptr && !was_adaptive_) {
    // Interacting particles are never thinned, and are the slowest to resimulate.
    const bool is_all_interacting = effect->has_crowds && effect->emitters.size() == 1;
    const bool thins_spawns = playback.simulated_share() < 1 && !is_all_interacting;
    if (thins_spawns || (effect->scene.trail && playback.quality() != Quality{})) {
      const double seconds = (thins_spawns ? max_thinned_lifetime : 0) + trail_seconds(*effect);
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
  return playback.screenshot(viewport);
}

}  // namespace mote::editor
