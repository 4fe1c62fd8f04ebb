#include "render/shelf_packing.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/sort.hpp"

namespace mote {
namespace {

double area_of(std::span<const Size> sizes) {
  double area = 0;
  for (const Size size : sizes) area += static_cast<double>(size.width) * size.height;
  return area;
}

Packing pack_shelves(std::span<const Size> sizes, std::span<const std::size_t> order, Size max_page) {
  Packing packing{.corners = std::vector<WGPUOrigin3D>(sizes.size())};
  std::vector<WGPUOrigin3D> shelf_ends;
  for (const std::size_t index : order) {
    const Size size = sizes[index];
    auto shelf =
        std::ranges::find_if(shelf_ends, [&](WGPUOrigin3D end) { return end.x + size.width <= max_page.width; });
    if (shelf == shelf_ends.end()) {
      if (packing.pages.empty() || packing.pages.back().height + size.height > max_page.height)
        packing.pages.push_back({0, 0});
      shelf = shelf_ends.insert(shelf,
                                {0, packing.pages.back().height, static_cast<std::uint32_t>(packing.pages.size() - 1)});
      packing.pages.back().height += size.height;
    }
    packing.corners[index] = *shelf;
    shelf->x += size.width;
    packing.pages[shelf->z].width = std::max(packing.pages[shelf->z].width, shelf->x);
  }
  return packing;
}

}  // namespace

Packing pack_rectangles(std::span<const Size> sizes, std::uint32_t max_side) {
  const std::vector<std::size_t> order =
      sorted_indices(sizes.size(), [&](std::size_t a, std::size_t b) { return sizes[a].height > sizes[b].height; });
  const double widest = std::ranges::max(sizes, {}, &Size::width).width;
  const double square = std::sqrt(area_of(sizes));
  std::vector<Packing> attempts;
  for (const double width : {widest, 1.5 * widest, 2 * widest, square, 1.5 * square}) {
    const auto page_width = static_cast<std::uint32_t>(std::min<double>(std::max(width, widest), max_side));
    attempts.push_back(pack_shelves(sizes, order, {page_width, max_side}));
  }
  return std::ranges::min(
      attempts, {}, [](const Packing& packing) { return std::pair(packing.pages.size(), area_of(packing.pages)); });
}

}  // namespace mote
