#include "editing/projection.hpp"

#include <glm/geometric.hpp>

#include "base/math.hpp"
#include "mote/stage.hpp"

namespace mote::editor {

Projection::Projection(const Camera& camera, Vec2 viewport)
    : camera_(camera), size_(glm::max(glm::round(glm::vec2(viewport[0], viewport[1])), 1.0F)) {
  const ViewDesc view =
      view_through(camera, {static_cast<std::uint32_t>(size_.x), static_cast<std::uint32_t>(size_.y)});
  const glm::mat4 view_from_world = to_glm(view.view_from_world);
  const glm::mat4 clip_from_view = to_glm(view.clip_from_view);
  clip_from_world_ = clip_from_view * view_from_world;
  center_ = to_glm(point_under(camera, {size_.x, size_.y}, {size_.x / 2, size_.y / 2}));
  forward_ = -glm::vec3(view_from_world[0].z, view_from_world[1].z, view_from_world[2].z);
  pixel_size_at_unit_w_ = 2 / (clip_from_view[1].y * size_.y);
}

glm::vec2 Projection::to_pixel(const glm::vec4& clip) const {
  return 0.5F * size_ * (1.0F + (glm::vec2(clip.x, -clip.y) / clip.w));
}

std::optional<glm::vec2> Projection::project(const glm::vec3& point) const {
  const glm::vec4 clip = clip_from_world_ * glm::vec4(point, 1);
  return clip.w > 0 && clip.z >= 0 ? std::optional(to_pixel(clip)) : std::nullopt;
}

/// Liang-Barsky clipping, against the sides and the near plane.
std::optional<Segment> Projection::project(const glm::vec3& from, const glm::vec3& to) const {
  const glm::vec4 a = clip_from_world_ * glm::vec4(from, 1);
  const glm::vec4 b = clip_from_world_ * glm::vec4(to, 1);
  if (!std::isfinite(glm::dot(a + b, glm::vec4(1)))) return std::nullopt;
  float enter = 0;
  float leave = 1;
  for (const glm::vec4& plane : {glm::vec4(1, 0, 0, 1), glm::vec4(-1, 0, 0, 1), glm::vec4(0, 1, 0, 1),
                                 glm::vec4(0, -1, 0, 1), glm::vec4(0, 0, 1, 0)}) {
    const float start = glm::dot(plane, a);
    const float end = glm::dot(plane, b);
    if (start < 0 && end < 0) return std::nullopt;
    if (start < 0) enter = std::max(enter, start / (start - end));
    if (end < 0) leave = std::min(leave, start / (start - end));
  }
  if (enter > leave) return std::nullopt;
  return Segment{to_pixel(glm::mix(a, b, enter)), to_pixel(glm::mix(a, b, leave))};
}

Ray Projection::ray_through(glm::vec2 pixel) const {
  const glm::vec3 point = to_glm(point_under(camera_, {size_.x, size_.y}, {pixel.x, pixel.y}));
  return {point, direction_to(point)};
}

glm::vec3 Projection::direction_to(const glm::vec3& point) const {
  return camera_.type == Camera::Type::perspective ? glm::normalize(point - to_glm(camera_.eye)) : forward_;
}

float Projection::pixel_size(const glm::vec3& point) const {
  return pixel_size_at_unit_w_ * std::abs((clip_from_world_ * glm::vec4(point, 1)).w);
}

}  // namespace mote::editor
