#include "export/reel.hpp"

#include <algorithm>
#include <cmath>

namespace mote::app {
namespace {

constexpr double longest_fade_seconds = 1;

/// A loop begins with what follows its last frame, and fades from that to its own beginning.
double share_past_end(const Reel& reel, std::uint64_t frame) {
  if (!reel.loops) return 0;
  const double fade = std::max(std::min(static_cast<double>(reel.frames) / 2, longest_fade_seconds * reel.fps), 1.0);
  const double x = std::min(static_cast<double>(frame) / fade, 1.0);
  return 1 - (x * x * (3 - (2 * x)));
}

}  // namespace

std::vector<Reel::Exposure> Reel::exposures_of(std::uint64_t frame) const {
  std::vector<Exposure> exposures;
  const auto add = [&](std::uint64_t number, double share, bool is_past_end) {
    for (std::uint32_t i = 0; i < blur && share > 0; ++i) {
      const double offset = (((i + 0.5) / blur) - 0.5) * shutter / 360;
      const double time = start + ((static_cast<double>(number) + offset) / fps);
      exposures.push_back({std::max(time, 0.0), static_cast<float>(share / blur), is_past_end});
    }
  };
  const double past_end = share_past_end(*this, frame);
  add(frames + frame, past_end, true);
  add(frame, 1 - past_end, false);
  return exposures;
}

}  // namespace mote::app
