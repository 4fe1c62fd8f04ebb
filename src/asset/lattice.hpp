// The uniform grid that the stages of SDF baking share. Coordinates are in cells, from the first node.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <glm/vec3.hpp>
#include <limits>

namespace mote {

/// A triangle's three vertices.
using Facet = std::array<glm::vec3, 3>;

/// From `first` to `last`, inclusive.
struct NodeRange {
  int first = 0;
  int last = -1;
};

struct Lattice {
  [[nodiscard]] std::size_t size() const { return static_cast<std::size_t>(counts.x) * counts.y * counts.z; }

  [[nodiscard]] std::size_t index(const glm::ivec3& node) const {
    return (((static_cast<std::size_t>(node.z) * counts.y) + node.y) * counts.x) + node.x;
  }

  [[nodiscard]] bool contains(const glm::ivec3& node) const {
    return std::min({node.x, node.y, node.z}) >= 0 && node.x < counts.x && node.y < counts.y && node.z < counts.z;
  }

  /// The nodes from `low` to `high` along an axis.
  [[nodiscard]] NodeRange node_range(int axis, float low, float high) const {
    const auto count = static_cast<float>(counts[axis]);
    return {static_cast<int>(std::ceil(std::clamp(low, 0.0F, count))),
            static_cast<int>(std::floor(std::clamp(high, -1.0F, count - 1)))};
  }

  /// The nodes along an axis that are within `radius` of the facet's extent.
  [[nodiscard]] NodeRange facet_range(const Facet& facet, int axis, float radius) const {
    const auto [low, high] = std::minmax({facet[0][axis], facet[1][axis], facet[2][axis]});
    return node_range(axis, low - radius, high + radius);
  }

  /// The y range of the rows in layer `z` that may pass within `radius` of the facet. For a long diagonal facet this is
  /// much tighter than its bounding box.
  [[nodiscard]] NodeRange rows_near(const Facet& facet, int z, float radius) const {
    float low = std::numeric_limits<float>::infinity();
    float high = -low;
    for (std::size_t i = 0; i < 3; ++i) {
      const glm::vec3& from = facet[i];
      const glm::vec3& to = facet[(i + 1) % 3];
      const float below = static_cast<float>(z) - radius;
      const float above = static_cast<float>(z) + radius;
      if (std::max(from.z, to.z) < below || std::min(from.z, to.z) > above) continue;
      for (const glm::vec3& end : {from, to}) {
        const float clipped_z = std::clamp(end.z, below, above);
        const float y =
            clipped_z == end.z ? end.y : from.y + ((to.y - from.y) * (clipped_z - from.z) / (to.z - from.z));
        low = std::min(low, y);
        high = std::max(high, y);
      }
    }
    return node_range(1, low - radius, high + radius);
  }

  /// Calls `visit(node)` for each node from `low` to `high`, inclusive, clamped to the lattice.
  template <class Visit>
  void for_each_node(const glm::ivec3& low, const glm::ivec3& high, const Visit& visit) const {
    for (int z = std::max(low.z, 0); z <= std::min(high.z, counts.z - 1); ++z) {
      for (int y = std::max(low.y, 0); y <= std::min(high.y, counts.y - 1); ++y) {
        for (int x = std::max(low.x, 0); x <= std::min(high.x, counts.x - 1); ++x) visit(glm::ivec3(x, y, z));
      }
    }
  }

  template <class Visit>
  void for_each_node(const Visit& visit) const {
    for_each_node(glm::ivec3(0), counts - 1, visit);
  }

  glm::ivec3 counts{};
};

/// Offsets to the 13 of a node's 26 neighbours that follow it in memory.
inline std::array<glm::ivec3, 13> forward_neighbour_offsets() {
  std::array<glm::ivec3, 13> offsets{};
  int index = 14;  // In a 3x3x3 block, whose centre is 13.
  for (glm::ivec3& offset : offsets) {
    offset = glm::ivec3(index % 3, index / 3 % 3, index / 9) - 1;
    ++index;
  }
  return offsets;
}

/// In cells. The node nearest to a point this far from a plane is on the same side of it, since 0.9 > sqrt(3) / 2.
inline constexpr float probe_distance = 0.9F;

}  // namespace mote
