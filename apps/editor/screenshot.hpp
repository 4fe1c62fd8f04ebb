#pragma once

#include <optional>

#include "editor/playback.hpp"

namespace mote::editor {

/// Takes screenshots at full quality. If adaptive quality has skipped spawns, or has drawn trails that are still
/// visible, the effect is first resimulated up to the current time.
class Screenshot {
public:
  void request() { is_requested_ = true; }

  /// Call after every frame. Returns the image once it is ready, which may take several frames.
  std::optional<Image> after_frame(Playback& playback, const Playback::Viewport& viewport);

private:
  bool is_requested_ = false;
  std::optional<bool> was_adaptive_;  ///< Set while the effect is resimulated.

  // The interval of effect time in which the latest quality reduction is visible.
  double thinned_at_ = 0;
  double thinned_until_ = -1;
};

}  // namespace mote::editor
