#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <vector>

#include "asset/lattice.hpp"

namespace mote {

/// The closest point transform of a surface, sampled at the nodes of a lattice.
class ClosestPoints {
public:
  static constexpr float band_width = 2;  ///< Of the narrow band, in cells on each side of the surface.

  /// Computes exact closest points in the narrow band. Other nodes stay unset until `propagate`.
  ClosestPoints(const Lattice& lattice, std::span<const Facet> facets);

  void reset(std::size_t index);

  /// Fills the nodes outside the band by sweeping their neighbours' closest points, as in Danielsson, "Euclidean
  /// Distance Mapping", 1980. A distance may be overestimated by up to 0.3 cells.
  void propagate();

  [[nodiscard]] bool in_band(std::size_t index) const { return squared_distances_[index] < band_width * band_width; }
  [[nodiscard]] glm::vec3 point(std::size_t index) const {
    return {points_[0][index], points_[1][index], points_[2][index]};
  }
  [[nodiscard]] float distance(std::size_t index) const { return std::sqrt(squared_distances_[index]); }

private:
  void add(const Facet& facet);
  void sweep(int direction);
  void set_point(std::size_t index, const glm::vec3& point);

  Lattice lattice_;
  std::array<std::vector<float>, 3> points_;  ///< One array per axis, so that `sweep` vectorises.
  std::vector<float> squared_distances_;      ///< Capped at the band's width until `propagate`.
};

}  // namespace mote
