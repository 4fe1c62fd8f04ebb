#include "export/dilate.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <vector>

namespace mote::app {

// A 3-4 chamfer distance transform that carries colour along with distance: one pass forwards, and one backwards.
bool dilate_color(Frame& frame) {
  // A sheet's side is at most 16,384, and a diagonal step costs 4.
  constexpr std::uint16_t unreached = std::numeric_limits<std::uint16_t>::max();
  const std::ptrdiff_t width = frame.size.width;
  const std::ptrdiff_t height = frame.size.height;
  std::vector<std::uint16_t> distances(frame.bytes.size() / 4);
  for (std::size_t i = 0; i < distances.size(); ++i) distances[i] = frame.bytes[(4 * i) + 3] > 0 ? 0 : unreached;
  if (std::ranges::find(distances, 0) == distances.end()) return false;

  std::uint16_t* const distance = distances.data();
  std::uint8_t* const rgba = frame.bytes.data();
  const auto relax = [&](std::ptrdiff_t to, std::ptrdiff_t from, int cost) {
    if (distance[from] + cost >= distance[to]) return;
    distance[to] = static_cast<std::uint16_t>(distance[from] + cost);
    std::copy_n(rgba + (4 * from), 3, rgba + (4 * to));
  };
  for (const std::ptrdiff_t step : {1, -1}) {
    std::ptrdiff_t at = step > 0 ? 0 : (width * height) - 1;
    for (std::ptrdiff_t y = 0; y < height; ++y) {
      for (std::ptrdiff_t x = 0; x < width; ++x, at += step) {
        if (x > 0) relax(at, at - step, 3);
        if (y == 0) continue;
        const std::ptrdiff_t in_last_row = at - (step * width);
        relax(at, in_last_row, 3);
        if (x > 0) relax(at, in_last_row - step, 4);
        if (x + 1 < width) relax(at, in_last_row + step, 4);
      }
    }
  }
  return true;
}

}  // namespace mote::app
