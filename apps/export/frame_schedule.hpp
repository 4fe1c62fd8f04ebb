// The times at which an effect is sampled for each frame, with motion blur and looping.
#pragma once

#include <cstdint>
#include <vector>

namespace mote::app {

struct FrameSchedule {
  double start = 0;
  double fps = 60;
  std::uint64_t frames = 1;
  std::uint32_t blur_samples = 1;  ///< Motion blur samples while the shutter is open.
  double shutter = 180;            ///< Degrees: 360 is open all the time.
  bool loops = false;

  [[nodiscard]] double duration() const { return static_cast<double>(frames) / fps; }

  /// In order, and of equal weight. Only a loop's can be negative.
  [[nodiscard]] std::vector<double> times_of(std::uint64_t frame) const;

  /// For particles that a loop cannot wrap: the weight of their state a period later. It falls from 1 by smoothstep.
  [[nodiscard]] double crossfade_weight(std::uint64_t frame) const;
};

}  // namespace mote::app
