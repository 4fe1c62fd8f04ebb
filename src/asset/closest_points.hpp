#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "asset/lattice.hpp"

namespace mote {

/// For each node of a lattice, the closest point of a surface.
class ClosestPoints {
public:
  static constexpr float band = 2;

  /// Finds them exactly for the nodes within `band` of the surface. The rest are left as very far away.
  ClosestPoints(const Lattice& lattice, std::span<const Facet> facets);

  void forget(std::size_t index);

  /// Gives each node beyond the band the best of its neighbours' points, which may be 0.3 further than the closest.
  void spread();

  [[nodiscard]] bool in_band(std::size_t index) const { return squares_[index] < band * band; }
  [[nodiscard]] const glm::vec3& point(std::size_t index) const { return points_[index]; }
  [[nodiscard]] float distance(std::size_t index) const { return std::sqrt(squares_[index]); }

private:
  void add(const Facet& facet);
  void sweep(int direction);

  Lattice lattice_;
  std::vector<glm::vec3> points_;
  std::vector<float> squares_;  ///< Of the distances, and until `spread` no more than the band's.
};

}  // namespace mote
