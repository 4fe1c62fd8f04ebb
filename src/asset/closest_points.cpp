#include "asset/closest_points.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "asset/facet_planes.hpp"

namespace mote {

ClosestPoints::ClosestPoints(const Lattice& lattice, std::span<const Facet> facets)
    : lattice_(lattice), points_(lattice.size(), glm::vec3(nowhere)), squares_(lattice.size(), band * band) {
  // In a file's order each facet is a little closer to some nodes than the last, and none can be culled. A thin sample
  // of them first gives every node a distance that is hard to beat.
  constexpr std::size_t stride = 17;
  for (std::size_t start = 0; start < stride; ++start) {
    for (std::size_t at = start; at < facets.size(); at += stride) add(facets[at]);
  }
}

void ClosestPoints::forget(std::size_t index) {
  points_[index] = glm::vec3(nowhere);
  squares_[index] = band * band;
}

void ClosestPoints::add(const Facet& facet) {
  const FacetPlanes planes(facet);
  const glm::vec3 low = glm::min(facet[0], glm::min(facet[1], facet[2]));
  const glm::vec3 high = glm::max(facet[0], glm::max(facet[1], facet[2]));
  const auto square_to_box = [&](int axis, int node) {
    const auto at = static_cast<float>(node);
    const float gap = at - std::min(std::max(at, low[axis]), high[axis]);
    return gap * gap;
  };
  // Trimming the box pays only when most of it is empty.
  const bool large = square_of(high - low) > 4 * band * band;
  const NodeRange box_columns = lattice_.around(facet, 0, band);
  const NodeRange box_rows = lattice_.around(facet, 1, band);
  const NodeRange layers = lattice_.around(facet, 2, band);

  const auto add_row = [&](int y, int z) {
    const float row_square = square_to_box(1, y) + square_to_box(2, z);
    if (row_square >= band * band) return;
    NodeRange columns = box_columns;
    if (large) {
      const auto [from, to] = planes.stretch_near(static_cast<float>(y), static_cast<float>(z), band);
      columns = lattice_.between(0, std::max(from, low.x - band), std::min(to, high.x + band));
    }
    const std::size_t row = lattice_.index({0, y, z});
    for (int x = columns.first; x <= columns.last; ++x) {
      float& least = squares_[row + x];
      if (row_square + square_to_box(0, x) >= least) continue;
      const glm::vec3 node(x, y, z);
      if (const float height = planes.height_of(node); height * height >= least) continue;
      const glm::vec3 point = planes.closest_to(node);
      if (const float square = square_of(point - node); square < least) {
        least = square;
        points_[row + x] = point;
      }
    }
  };
  for (int z = layers.first; z <= layers.last; ++z) {
    const NodeRange rows = large ? lattice_.rows_near(facet, z, band) : box_rows;
    for (int y = rows.first; y <= rows.last; ++y) add_row(y, z);
  }
}

void ClosestPoints::spread() {
  for (std::size_t at = 0; at < squares_.size(); ++at) {
    if (!in_band(at)) squares_[at] = std::numeric_limits<float>::infinity();
  }
  // One round can leave errors of over a cell. Two leave about a quarter.
  for (const int direction : {1, -1, 1, -1}) sweep(direction);
}

void ClosestPoints::sweep(int direction) {
  // At the lattice's sides a step wraps round to some far node. Its point is on the surface all the same.
  std::array<std::size_t, 13> strides{};
  std::ranges::transform(onward_steps(), strides.begin(),
                         [&](const glm::ivec3& step) { return lattice_.index(step * direction); });
  lattice_.for_nodes([&](const glm::ivec3& forwards) {
    const glm::ivec3 node = direction > 0 ? forwards : lattice_.counts - 1 - forwards;
    const std::size_t at = lattice_.index(node);
    if (in_band(at)) return;
    const glm::vec3 position(node);
    std::size_t best = at;
    float least = squares_[at];
    for (const std::size_t stride : strides) {
      const std::size_t from = at - stride;
      if (from >= points_.size()) continue;
      if (const float square = square_of(points_[from] - position); square < least) {
        least = square;
        best = from;
      }
    }
    squares_[at] = least;
    points_[at] = points_[best];
  });
}

}  // namespace mote
