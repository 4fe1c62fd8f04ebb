#include "editing/orbit.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <glm/geometric.hpp>
#include <glm/vec3.hpp>

#include "base/math.hpp"
#include "mote/stage.hpp"

namespace mote::editor {
namespace {

constexpr float radians_per_pixel = 0.006F;
constexpr float max_pitch = 1.55F;
constexpr float min_distance = 1e-3F;
constexpr float max_distance = 1e6F;

Vec3 from_glm(const glm::vec3& vector) { return std::bit_cast<Vec3>(vector); }

}  // namespace

void orbit(Camera& camera, Vec2 drag) {
  const glm::vec3 offset = to_glm(camera.eye) - to_glm(camera.target);
  const float yaw = std::atan2(offset.x, offset.z) - (drag[0] * radians_per_pixel);
  const float pitch = std::clamp(std::atan2(offset.y, std::hypot(offset.x, offset.z)) + (drag[1] * radians_per_pixel),
                                 -max_pitch, max_pitch);
  const glm::vec3 direction(std::cos(pitch) * std::sin(yaw), std::sin(pitch), std::cos(pitch) * std::cos(yaw));
  camera.eye = from_glm(to_glm(camera.target) + direction * glm::length(offset));
}

void pan(Camera& camera, Vec2 viewport, Vec2 drag) {
  const glm::vec3 shift = to_glm(point_under(camera, viewport, {0, 0})) - to_glm(point_under(camera, viewport, drag));
  camera.eye = from_glm(to_glm(camera.eye) + shift);
  camera.target = from_glm(to_glm(camera.target) + shift);
}

void zoom(Camera& camera, float factor) {
  if (camera.type == Camera::Type::pixels) {
    camera.zoom = std::clamp(camera.zoom * factor, min_distance, 1 / min_distance);
  } else if (camera.type == Camera::Type::orthographic) {
    camera.height = std::clamp(camera.height / factor, min_distance, max_distance);
  } else {
    const glm::vec3 offset = to_glm(camera.eye) - to_glm(camera.target);
    // Below this distance, rounding would put the eye on the target.
    const float closest = min_distance * std::max(glm::length(to_glm(camera.target)), 1.0F);
    camera.eye =
        from_glm(to_glm(camera.target) + glm::normalize(offset) * std::clamp(glm::length(offset) / factor, closest,
                                                                             std::max(max_distance, closest)));
  }
}

}  // namespace mote::editor
