#pragma once

#include "mote/effect.hpp"

namespace mote::test {

/// In CIE 1976 ΔE*ab, where about 2.3 is just noticeable.
struct ColorDifference {
  double mean = 0;
  double max = 0;
};

/// Between two opaque sRGB images of one size. As in S-CIELAB, both are low-pass filtered in linear light first, so
/// that a particle which rounds into the next pixel counts for less than light that is gained or lost.
ColorDifference color_difference(const Image& a, const Image& b);

}  // namespace mote::test
