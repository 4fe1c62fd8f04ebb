#include "export/frame_schedule.hpp"

#include <algorithm>

namespace mote::app {
namespace {

constexpr double max_crossfade_seconds = 1;

}  // namespace

std::vector<double> FrameSchedule::times_of(std::uint64_t frame) const {
  std::vector<double> times;
  for (std::uint32_t i = 0; i < blur_samples; ++i) {
    const double offset = (((i + 0.5) / blur_samples) - 0.5) * shutter / 360;
    const double time = start + ((static_cast<double>(frame) + offset) / fps);
    times.push_back(loops ? time : std::max(time, 0.0));
  }
  return times;
}

double FrameSchedule::crossfade_weight(std::uint64_t frame) const {
  const double fade = std::max(std::min(static_cast<double>(frames) / 2, max_crossfade_seconds * fps), 1.0);
  const double x = std::min(static_cast<double>(frame) / fade, 1.0);
  return 1 - (x * x * (3 - (2 * x)));
}

}  // namespace mote::app
