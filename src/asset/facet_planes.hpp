#pragma once

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "asset/lattice.hpp"

namespace mote {

inline constexpr float nowhere = 1e6F;

inline float square_of(const glm::vec3& vector) { return glm::dot(vector, vector); }

/// A facet, with what all the nodes round it need worked out once.
class FacetPlanes {
public:
  explicit FacetPlanes(const Facet& facet) : corners_(facet) {
    // In floats, a sliver's normal would be mostly rounding.
    const glm::dvec3 origin(facet[0]);
    const glm::dvec3 area = glm::cross(glm::dvec3(facet[1]) - origin, glm::dvec3(facet[2]) - origin);
    const double size = glm::length(area);
    if (size > 1e-12) normal_ = area / size;
    for (std::size_t i = 0; i < 3; ++i) {
      edges_[i] = facet[(i + 1) % 3] - facet[i];
      inverse_squares_[i] = 1 / std::max(square_of(edges_[i]), 1e-20F);
      outwards_[i] = glm::cross(edges_[i], normal_) * std::sqrt(inverse_squares_[i]);
    }
  }

  [[nodiscard]] const glm::vec3& normal() const { return normal_; }

  /// Signed, and no more than the distance to the facet.
  [[nodiscard]] float height_of(const glm::vec3& p) const { return glm::dot(p - corners_[0], normal_); }

  [[nodiscard]] glm::vec3 closest_to(const glm::vec3& p) const {
    // The margin keeps rounding from stretching a sliver past its tip.
    constexpr float margin = 1e-4F;
    glm::vec3 closest = p - (normal_ * height_of(p));
    float least = std::numeric_limits<float>::infinity();
    for (std::size_t i = 0; i < 3; ++i) {
      const glm::vec3 offset = p - corners_[i];
      if (glm::dot(offset, outwards_[i]) < -margin) continue;
      const glm::vec3 along = edges_[i] * std::clamp(glm::dot(offset, edges_[i]) * inverse_squares_[i], 0.0F, 1.0F);
      if (const float square = square_of(offset - along); square < least) {
        least = square;
        closest = corners_[i] + along;
      }
    }
    return closest;
  }

  /// The x, from and to, between which a row is within `reach` of the facet's plane and of the inside of its edges.
  [[nodiscard]] std::array<float, 2> stretch_near(float y, float z, float reach) const {
    std::array<float, 2> stretch{-nowhere, nowhere};
    const auto keep_behind = [&](const glm::vec3& point, const glm::vec3& direction) {
      const float room = reach - glm::dot(glm::vec3(0, y, z) - point, direction);
      if (direction.x > 0) stretch[1] = std::min(stretch[1], room / direction.x);
      if (direction.x < 0) stretch[0] = std::max(stretch[0], room / direction.x);
      if (direction.x == 0 && room < 0) stretch[0] = nowhere;
    };
    keep_behind(corners_[0], normal_);
    keep_behind(corners_[0], -normal_);
    for (std::size_t i = 0; i < 3; ++i) keep_behind(corners_[i], outwards_[i]);
    return stretch;
  }

private:
  Facet corners_;
  glm::vec3 normal_{0};  ///< Zero if there is no area, which leaves only the edges.
  std::array<glm::vec3, 3> edges_{};
  std::array<float, 3> inverse_squares_{};
  std::array<glm::vec3, 3> outwards_{};
};

}  // namespace mote
