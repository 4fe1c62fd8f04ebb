// What the CPU knows of whether an instance is seen, for sleeping and distance LOD. Drawing culls on the GPU.
#pragma once

#include <array>
#include <glm/mat4x4.hpp>
#include <limits>
#include <optional>
#include <vector>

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

/// The views of the latest frame that had any.
class RecentViews {
public:
  void add(const Frustum& view);
  void end_frame() { is_complete_ = true; }
  void translate(const glm::vec3& offset);

  /// To the nearest camera that draws any of these layers.
  [[nodiscard]] std::optional<float> distance_to(const glm::vec3& position, std::uint32_t layers) const;

private:
  struct Eye {
    glm::vec3 position{};
    std::uint32_t layers = 0;
  };

  std::vector<Eye> eyes_;
  bool is_complete_ = false;
};

/// What the views have seen of one instance.
class ViewHistory {
public:
  /// `bounds` are relative to `position`.
  void add_view(const Frustum& view, const glm::vec3& position, const Aabb& bounds, bool is_shown);

  /// Ends a frame. One with no views changes nothing.
  void advance(double seconds);

  void wake() { *this = {}; }

  /// Since it was last seen or spread further. A waterfall that starts above the view must not sleep on its way down.
  [[nodiscard]] double unseen_seconds() const { return unseen_seconds_; }

private:
  bool has_views_ = false;
  bool is_seen_ = false;
  double unseen_seconds_ = 0;
  /// All that it has ever covered. A firework must not sleep between two shells, if a camera looks at the sky.
  Aabb reach_;
  float settled_size_ = 0;
};

}  // namespace mote
