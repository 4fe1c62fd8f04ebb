#pragma once

#include <array>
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
  [[nodiscard]] glm::vec3 point(std::size_t index) const {
    return {points_[0][index], points_[1][index], points_[2][index]};
  }
  [[nodiscard]] float distance(std::size_t index) const { return std::sqrt(squares_[index]); }

private:
  void add(const Facet& facet);
  void sweep(int direction);
  void set_point(std::size_t index, const glm::vec3& point);

  Lattice lattice_;
  std::array<std::vector<float>, 3> points_;  ///< By axis, so that `sweep` can be vectorised.
  std::vector<float> squares_;                ///< Of the distances, and until `spread` no more than the band's.
};

}  // namespace mote
