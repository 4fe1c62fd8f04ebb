#pragma once

#include <optional>

#include "editor/playback.hpp"

namespace mote::editor {

/// Takes screenshots at full quality. Where adaptive quality has left out births, or has drawn trails that still show,
/// the effect is first simulated again up to the present time.
class Screenshot {
public:
  void request() { is_requested_ = true; }

  /// Call after every frame. It gives the picture once that is ready, which may take several frames.
  std::optional<Image> after_frame(Playback& playback, const Playback::Screen& screen);

private:
  bool is_requested_ = false;
  std::optional<bool> was_adaptive_;  ///< Set while the effect is simulated again.

  // The span of the effect's time in which the latest thinning shows.
  double thinned_at_ = 0;
  double thinned_until_ = -1;
};

}  // namespace mote::editor
