#include "export/dilate.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <vector>

namespace mote::app {
namespace {

// The steps of a 3-4 chamfer distance.
constexpr std::int32_t straight_step = 3;
constexpr std::int32_t diagonal_step = 4;
constexpr std::int32_t infinite_distance = std::numeric_limits<std::int32_t>::max() / 2;

struct NearestColor {
  std::int32_t distance = infinite_distance;
  std::array<std::uint8_t, 3> rgb{};
};

/// One pass of the distance transform: forwards if `step` is 1, and backwards if it is -1.
void chamfer_pass(std::vector<NearestColor>& texels, Size size, std::ptrdiff_t step) {
  const std::ptrdiff_t width = size.width;
  std::ptrdiff_t at = step > 0 ? 0 : std::ssize(texels) - 1;
  const auto relax = [&](std::ptrdiff_t offset, std::int32_t cost) {
    const NearestColor& from = texels[at + (step * offset)];
    if (from.distance + cost < texels[at].distance) texels[at] = {from.distance + cost, from.rgb};
  };
  for (std::uint32_t y = 0; y < size.height; ++y) {
    for (std::ptrdiff_t x = 0; x < width; ++x, at += step) {
      if (x > 0) relax(-1, straight_step);
      if (y == 0) continue;
      relax(-width, straight_step);
      if (x > 0) relax(-width - 1, diagonal_step);
      if (x + 1 < width) relax(-width + 1, diagonal_step);
    }
  }
}

}  // namespace

bool dilate_color(Frame& frame) {
  std::vector<NearestColor> nearest(frame.bytes.size() / 4);
  for (std::size_t i = 0; i < nearest.size(); ++i) {
    // A faint texel's colour makes up for the rounding of its alpha, and can be far too dark. So it counts as 255 /
    // alpha texels away, and a more opaque one just behind it wins.
    const std::uint8_t* rgba = &frame.bytes[4 * i];
    if (rgba[3] > 0) nearest[i] = {straight_step * 255 / rgba[3], {rgba[0], rgba[1], rgba[2]}};
  }
  chamfer_pass(nearest, frame.size, 1);
  if (nearest.back().distance == infinite_distance) return false;
  chamfer_pass(nearest, frame.size, -1);
  for (std::size_t i = 0; i < nearest.size(); ++i) {
    if (frame.bytes[(4 * i) + 3] == 0) std::ranges::copy(nearest[i].rgb, &frame.bytes[4 * i]);
  }
  return true;
}

}  // namespace mote::app
