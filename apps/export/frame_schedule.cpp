#include "export/frame_schedule.hpp"

#include <algorithm>
#include <cmath>

namespace mote::app {
namespace {

constexpr double max_crossfade_seconds = 1;

/// The weight of the time after the last frame. A loop crossfades from that to its own first frames, by smoothstep.
double crossfade_weight(const FrameSchedule& schedule, std::uint64_t frame) {
  if (!schedule.loops) return 0;
  const double fade =
      std::max(std::min(static_cast<double>(schedule.frames) / 2, max_crossfade_seconds * schedule.fps), 1.0);
  const double x = std::min(static_cast<double>(frame) / fade, 1.0);
  return 1 - (x * x * (3 - (2 * x)));
}

}  // namespace

std::vector<FrameSchedule::Sample> FrameSchedule::samples_of(std::uint64_t frame) const {
  std::vector<Sample> samples;
  const auto add = [&](std::uint64_t number, double weight, bool is_past_end) {
    for (std::uint32_t i = 0; i < blur_samples && weight > 0; ++i) {
      const double offset = (((i + 0.5) / blur_samples) - 0.5) * shutter / 360;
      const double time = start + ((static_cast<double>(number) + offset) / fps);
      samples.push_back({std::max(time, 0.0), static_cast<float>(weight / blur_samples), is_past_end});
    }
  };
  const double past_end = crossfade_weight(*this, frame);
  add(frames + frame, past_end, true);
  add(frame, 1 - past_end, false);
  return samples;
}

}  // namespace mote::app
