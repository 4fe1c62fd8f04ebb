// What the CPU knows of whether an instance is seen, for sleeping and distance LOD. Drawing culls on the GPU.
#pragma once

#include <array>
#include <glm/mat4x4.hpp>
#include <limits>

#include "mote/view.hpp"

namespace mote {

/// An axis-aligned bounding box. It starts empty.
struct Aabb {
  glm::vec3 low{std::numeric_limits<float>::infinity()};
  glm::vec3 high{-std::numeric_limits<float>::infinity()};

  [[nodiscard]] bool is_empty() const { return low.x > high.x; }
  void include(const Aabb& other);
  [[nodiscard]] Aabb translated(const glm::vec3& offset) const { return {low + offset, high + offset}; }

  /// Of a box of particles in local space, whose sizes follow the longest axis.
  [[nodiscard]] Aabb transformed(const glm::mat4& matrix) const;
};

struct Frustum {
  explicit Frustum(const ViewDesc& view);

  [[nodiscard]] bool intersects(const Aabb& box) const;

  std::array<glm::dvec4, 6> planes{};
  glm::vec3 eye{};
  std::uint32_t layers = 0;
};

/// What the views have seen of one instance.
class ViewHistory {
public:
  /// `bounds` are relative to `position`.
  void add_view(const Frustum& view, const glm::vec3& position, const Aabb& bounds, bool is_shown);

  /// Ends a frame. One with no views changes nothing.
  void advance(double seconds);

  void wake() {
    unseen_seconds_ = 0;
    unseen_bounds_ = {};
  }

  [[nodiscard]] double unseen_seconds() const { return unseen_seconds_; }

  /// To the nearest camera of the latest frame that had any.
  [[nodiscard]] float distance() const { return distance_; }

private:
  bool has_views_ = false;
  bool is_seen_ = false;
  float nearest_ = 0;
  float distance_ = 0;
  double unseen_seconds_ = 0;
  /// All that it has covered since it was last seen. A firework that sleeps between two shells must still wake for a
  /// camera that looks at the sky.
  Aabb unseen_bounds_;
};

}  // namespace mote
