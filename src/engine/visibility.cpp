#include "engine/visibility.hpp"

#include <algorithm>
#include <glm/matrix.hpp>
#include <utility>

#include "base/math.hpp"

namespace mote {

void Aabb::include(const Aabb& other) { *this = {glm::min(low, other.low), glm::max(high, other.high)}; }

Aabb Aabb::transformed(const glm::mat4& matrix) const {
  if (is_empty()) return {};
  const glm::vec3 half = 0.5F * (high - low);
  const glm::vec3 scales(glm::length(matrix[0]), glm::length(matrix[1]), glm::length(matrix[2]));
  // No particle's radius is above the least half extent.
  glm::vec3 extents((std::max({scales.x, scales.y, scales.z}) - std::min({scales.x, scales.y, scales.z})) *
                    std::min({half.x, half.y, half.z}));
  for (int axis = 0; axis < 3; ++axis) extents += glm::abs(glm::vec3(matrix[axis])) * half[axis];
  return Aabb{-extents, extents}.translated(matrix * glm::vec4(low + half, 1));
}

Frustum::Frustum(const ViewDesc& view) : layers(view.layers) {
  const glm::dmat4 view_from_world(to_glm(view.view_from_world));
  const glm::dmat4 clip = glm::transpose(glm::dmat4(to_glm(view.clip_from_view)) * view_from_world);
  planes = {clip[3] + clip[0], clip[3] - clip[0], clip[3] + clip[1], clip[3] - clip[1], clip[2], clip[3] - clip[2]};
  eye = glm::inverse(view_from_world)[3];
}

bool Frustum::intersects(const Aabb& box) const {
  return std::ranges::none_of(planes, [&](const glm::dvec4& plane) {
    const glm::vec3 innermost = glm::mix(box.low, box.high, glm::greaterThan(glm::dvec3(plane), glm::dvec3(0)));
    return glm::dot(plane, glm::dvec4(innermost, 1)) < 0;
  });
}

void RecentViews::add(const Frustum& view) {
  // A host may draw for ever without an update.
  constexpr std::size_t max_eyes = 64;
  if (std::exchange(is_complete_, false)) eyes_.clear();
  if (eyes_.size() == max_eyes) eyes_.erase(eyes_.begin());
  eyes_.push_back({view.eye, view.layers});
}

void RecentViews::translate(const glm::vec3& offset) {
  for (Eye& eye : eyes_) eye.position += offset;
}

std::optional<float> RecentViews::distance_to(const glm::vec3& position, std::uint32_t layers) const {
  std::optional<float> nearest;
  for (const Eye& eye : eyes_) {
    const float distance = glm::distance(eye.position, position);
    if ((eye.layers & layers) != 0) nearest = std::min(nearest.value_or(distance), distance);
  }
  return nearest;
}

void ViewHistory::add_view(const Frustum& view, const glm::vec3& position, const Aabb& bounds, bool is_shown) {
  has_views_ = true;
  reach_.include(bounds);
  reach_.include({glm::vec3(0), glm::vec3(0)});
  is_seen_ |= is_shown && view.intersects(reach_.translated(position));
}

void ViewHistory::advance(double seconds) {
  constexpr float min_growth = 1.02F;
  if (!std::exchange(has_views_, false)) return;
  const float size = glm::distance(reach_.low, reach_.high);
  const bool has_spread = size > min_growth * settled_size_;
  if (has_spread) settled_size_ = size;
  unseen_seconds_ = std::exchange(is_seen_, false) || has_spread ? 0 : unseen_seconds_ + seconds;
}

}  // namespace mote
