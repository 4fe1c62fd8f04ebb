// The times at which an effect is sampled for each frame, with motion blur and looping.
#pragma once

#include <cstdint>
#include <vector>

namespace mote::app {

struct FrameSchedule {
  /// One rendering of the effect, and its weight in the frame.
  struct Sample {
    double time = 0;
    float weight = 1;
    bool is_past_end = false;  ///< From after the last frame: a loop crossfades from these at its start.
  };

  double start = 0;
  double fps = 60;
  std::uint64_t frames = 1;
  std::uint32_t blur_samples = 1;  ///< Motion blur samples while the shutter is open.
  double shutter = 180;            ///< Degrees: 360 is open all the time.
  bool loops = false;

  /// Those past the end come first, and each kind is in order of time. They depend on nothing but the frame's number.
  [[nodiscard]] std::vector<Sample> samples_of(std::uint64_t frame) const;
};

}  // namespace mote::app
