// Which moments of an effect go into each frame.
#pragma once

#include <cstdint>
#include <vector>

namespace mote::app {

struct Reel {
  /// One drawing of the effect, and how much of a frame it makes.
  struct Exposure {
    double time = 0;
    float share = 1;
    bool is_past_end = false;  ///< It is from the time after the reel, with which a loop begins.
  };

  double start = 0;
  double fps = 60;
  std::uint64_t frames = 1;
  std::uint32_t blur = 1;  ///< Drawings in the time that the shutter is open.
  double shutter = 180;    ///< Degrees: 360 is open all the time.
  bool loops = false;

  /// Those past the end come first, and each kind is in order of time. They depend on nothing but the frame's number.
  [[nodiscard]] std::vector<Exposure> exposures_of(std::uint64_t frame) const;
};

}  // namespace mote::app
