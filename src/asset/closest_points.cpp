#include "asset/closest_points.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <numeric>

#include "asset/facet_planes.hpp"

namespace mote {

ClosestPoints::ClosestPoints(const Lattice& lattice, std::span<const Facet> facets)
    : lattice_(lattice), squared_distances_(lattice.size(), band_width * band_width) {
  points_.fill(std::vector(lattice.size(), far_away));
  // In file order, each facet is slightly closer to some nodes than the previous one, so none is culled. A strided
  // first pass gives every node a tight bound early.
  constexpr std::size_t stride = 17;
  for (std::size_t start = 0; start < stride; ++start) {
    for (std::size_t at = start; at < facets.size(); at += stride) add(facets[at]);
  }
}

void ClosestPoints::set_point(std::size_t index, const glm::vec3& point) {
  for (int axis = 0; axis < 3; ++axis) points_[axis][index] = point[axis];
}

void ClosestPoints::reset(std::size_t index) {
  set_point(index, glm::vec3(far_away));
  squared_distances_[index] = band_width * band_width;
}

void ClosestPoints::add(const Facet& facet) {
  const FacetPlanes planes(facet);
  const glm::vec3 low = glm::min(facet[0], glm::min(facet[1], facet[2]));
  const glm::vec3 high = glm::max(facet[0], glm::max(facet[1], facet[2]));
  const auto squared_box_gap = [&](int axis, int node) {
    const auto at = static_cast<float>(node);
    const float gap = at - std::min(std::max(at, low[axis]), high[axis]);
    return gap * gap;
  };
  // Clipping rows to the facet pays off only when its bounding box is mostly empty.
  const bool large = length_squared(high - low) > 4 * band_width * band_width;
  const NodeRange box_columns = lattice_.facet_range(facet, 0, band_width);
  const NodeRange box_rows = lattice_.facet_range(facet, 1, band_width);
  const NodeRange layers = lattice_.facet_range(facet, 2, band_width);

  const auto add_row = [&](int y, int z) {
    const float row_gap_squared = squared_box_gap(1, y) + squared_box_gap(2, z);
    if (row_gap_squared >= band_width * band_width) return;
    NodeRange columns = box_columns;
    if (large) {
      const auto [from, to] = planes.clip_row(static_cast<float>(y), static_cast<float>(z), band_width);
      columns = lattice_.node_range(0, std::max(from, low.x - band_width), std::min(to, high.x + band_width));
    }
    const std::size_t row = lattice_.index({0, y, z});
    for (int x = columns.first; x <= columns.last; ++x) {
      float& best = squared_distances_[row + x];
      if (row_gap_squared + squared_box_gap(0, x) >= best) continue;
      const glm::vec3 node(x, y, z);
      if (const float height = planes.plane_distance(node); height * height >= best) continue;
      const glm::vec3 point = planes.closest_point(node);
      if (const float squared_distance = length_squared(point - node); squared_distance < best) {
        best = squared_distance;
        set_point(row + x, point);
      }
    }
  };
  for (int z = layers.first; z <= layers.last; ++z) {
    const NodeRange rows = large ? lattice_.rows_near(facet, z, band_width) : box_rows;
    for (int y = rows.first; y <= rows.last; ++y) add_row(y, z);
  }
}

void ClosestPoints::propagate() {
  for (std::size_t at = 0; at < squared_distances_.size(); ++at) {
    if (!in_band(at)) squared_distances_[at] = std::numeric_limits<float>::infinity();
  }
  // One forward and backward pair can leave errors of over a cell. Two leave about a quarter of a cell.
  for (const int direction : {1, -1, 1, -1}) sweep(direction);
}

void ClosestPoints::sweep(int direction) {
  const int width = lattice_.counts.x;
  const int rows = lattice_.counts.y * lattice_.counts.z;
  const auto offsets = forward_neighbour_offsets();
  std::vector<int> sources(width);
  for (int i = 0; i < rows; ++i) {
    const int row = direction > 0 ? i : rows - 1 - i;
    const int first = row * width;
    const glm::vec3 origin(glm::ivec3(0, row % lattice_.counts.y, row / lattice_.counts.y));
    const auto squared_distance_to = [&](int source, int x) {
      const float dx = points_[0][source] - static_cast<float>(x);
      const float dy = points_[1][source] - origin.y;
      const float dz = points_[2][source] - origin.z;
      return (dx * dx) + (dy * dy) + (dz * dz);
    };
    float* const best = &squared_distances_[first];
    std::iota(sources.begin(), sources.end(), first);
    // Propagate from the rows already swept, a whole row at a time and without branches. At the lattice's border an
    // offset wraps to a distant node, which is harmless: its point is still on the surface.
    for (const glm::ivec3& offset : std::span(offsets).subspan(1)) {
      const int from = first - static_cast<int>(lattice_.index(offset * direction));
      if (from < 0 || from > (rows - 1) * width) continue;
      for (int x = 0; x < width; ++x) {
        const float squared_distance = squared_distance_to(from + x, x);
        sources[x] += (from + x - sources[x]) & -static_cast<int>(squared_distance < best[x]);
        best[x] = std::min(best[x], squared_distance);
      }
    }
    // Then propagate along the row.
    int previous = first;
    for (int x = direction > 0 ? 0 : width - 1; x >= 0 && x < width; x += direction) {
      if (const float squared_distance = squared_distance_to(previous, x); squared_distance < best[x]) {
        best[x] = squared_distance;
      } else {
        previous = sources[x];
      }
      set_point(first + x, point(previous));
    }
  }
}

}  // namespace mote
