#pragma once

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "asset/lattice.hpp"

namespace mote {

/// In cells. A coordinate well outside any lattice, which marks a point as unset.
inline constexpr float far_away = 1e6F;

inline float length_squared(const glm::vec3& vector) { return glm::dot(vector, vector); }

/// A triangle with its plane and edge planes precomputed, for many distance queries.
class FacetPlanes {
public:
  explicit FacetPlanes(const Facet& facet) : corners_(facet) {
    // In single precision, rounding error would dominate a sliver's normal.
    const glm::dvec3 origin(facet[0]);
    const glm::dvec3 area = glm::cross(glm::dvec3(facet[1]) - origin, glm::dvec3(facet[2]) - origin);
    const double size = glm::length(area);
    if (size > 1e-12) normal_ = area / size;
    for (std::size_t i = 0; i < 3; ++i) {
      edges_[i] = facet[(i + 1) % 3] - facet[i];
      inverse_squared_lengths_[i] = 1 / std::max(length_squared(edges_[i]), 1e-20F);
      edge_normals_[i] = glm::cross(edges_[i], normal_) * std::sqrt(inverse_squared_lengths_[i]);
    }
  }

  [[nodiscard]] const glm::vec3& normal() const { return normal_; }

  /// Signed. Its magnitude is a lower bound on the distance to the facet.
  [[nodiscard]] float plane_distance(const glm::vec3& p) const { return glm::dot(p - corners_[0], normal_); }

  [[nodiscard]] glm::vec3 closest_point(const glm::vec3& p) const {
    // Without the epsilon, rounding could classify points beyond a sliver's tip as inside it.
    constexpr float edge_epsilon = 1e-4F;
    glm::vec3 closest = p - (normal_ * plane_distance(p));
    float best = std::numeric_limits<float>::infinity();
    for (std::size_t i = 0; i < 3; ++i) {
      const glm::vec3 offset = p - corners_[i];
      if (glm::dot(offset, edge_normals_[i]) < -edge_epsilon) continue;
      const glm::vec3 along =
          edges_[i] * std::clamp(glm::dot(offset, edges_[i]) * inverse_squared_lengths_[i], 0.0F, 1.0F);
      if (const float squared_distance = length_squared(offset - along); squared_distance < best) {
        best = squared_distance;
        closest = corners_[i] + along;
      }
    }
    return closest;
  }

  /// The x interval in which the row (y, z) is within `radius` of the facet's plane and of its three edge half-spaces.
  [[nodiscard]] std::array<float, 2> clip_row(float y, float z, float radius) const {
    std::array<float, 2> interval{-far_away, far_away};
    const auto clip_to_half_space = [&](const glm::vec3& point, const glm::vec3& direction) {
      const float slack = radius - glm::dot(glm::vec3(0, y, z) - point, direction);
      if (direction.x > 0) interval[1] = std::min(interval[1], slack / direction.x);
      if (direction.x < 0) interval[0] = std::max(interval[0], slack / direction.x);
      if (direction.x == 0 && slack < 0) interval[0] = far_away;
    };
    clip_to_half_space(corners_[0], normal_);
    clip_to_half_space(corners_[0], -normal_);
    for (std::size_t i = 0; i < 3; ++i) clip_to_half_space(corners_[i], edge_normals_[i]);
    return interval;
  }

private:
  Facet corners_;
  glm::vec3 normal_{0};  ///< Zero for a degenerate facet, so that only its edges are tested.
  std::array<glm::vec3, 3> edges_{};
  std::array<float, 3> inverse_squared_lengths_{};
  std::array<glm::vec3, 3> edge_normals_{};
};

}  // namespace mote
