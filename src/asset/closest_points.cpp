#include "asset/closest_points.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <numeric>

#include "asset/facet_planes.hpp"

namespace mote {

ClosestPoints::ClosestPoints(const Lattice& lattice, std::span<const Facet> facets)
    : lattice_(lattice), squares_(lattice.size(), band * band) {
  points_.fill(std::vector(lattice.size(), nowhere));
  // In a file's order each facet is a little closer to some nodes than the last, and none can be culled. A thin sample
  // of them first gives every node a distance that is hard to beat.
  constexpr std::size_t stride = 17;
  for (std::size_t start = 0; start < stride; ++start) {
    for (std::size_t at = start; at < facets.size(); at += stride) add(facets[at]);
  }
}

void ClosestPoints::set_point(std::size_t index, const glm::vec3& point) {
  for (int axis = 0; axis < 3; ++axis) points_[axis][index] = point[axis];
}

void ClosestPoints::forget(std::size_t index) {
  set_point(index, glm::vec3(nowhere));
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
        set_point(row + x, point);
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
  const int width = lattice_.counts.x;
  const int rows = lattice_.counts.y * lattice_.counts.z;
  const auto steps = onward_steps();
  std::vector<int> sources(width);
  for (int i = 0; i < rows; ++i) {
    const int row = direction > 0 ? i : rows - 1 - i;
    const int first = row * width;
    const glm::vec3 origin(glm::ivec3(0, row % lattice_.counts.y, row / lattice_.counts.y));
    const auto square_to = [&](int source, int x) {
      const float dx = points_[0][source] - static_cast<float>(x);
      const float dy = points_[1][source] - origin.y;
      const float dz = points_[2][source] - origin.z;
      return (dx * dx) + (dy * dy) + (dz * dz);
    };
    float* const least = &squares_[first];
    std::iota(sources.begin(), sources.end(), first);
    // From the rows before, a whole row at a time and without branches. At the lattice's sides a step wraps round to
    // some far node. Its point is on the surface all the same.
    for (const glm::ivec3& step : std::span(steps).subspan(1)) {
      const int from = first - static_cast<int>(lattice_.index(step * direction));
      if (from < 0 || from > (rows - 1) * width) continue;
      for (int x = 0; x < width; ++x) {
        const float square = square_to(from + x, x);
        sources[x] += (from + x - sources[x]) & -static_cast<int>(square < least[x]);
        least[x] = std::min(least[x], square);
      }
    }
    // Then along the row itself.
    int previous = first;
    for (int x = direction > 0 ? 0 : width - 1; x >= 0 && x < width; x += direction) {
      if (const float square = square_to(previous, x); square < least[x]) {
        least[x] = square;
      } else {
        previous = sources[x];
      }
      set_point(first + x, point(previous));
    }
  }
}

}  // namespace mote
