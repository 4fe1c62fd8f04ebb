#include "editor/orbit.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <glm/geometric.hpp>
#include <glm/vec3.hpp>

#include "mote/stage.hpp"

namespace mote::editor {
namespace {

constexpr float radians_per_pixel = 0.006F;
constexpr float steepest = 1.55F;
constexpr float nearest = 1e-3F;
constexpr float farthest = 1e6F;

glm::vec3 to_glm(const Vec3& vector) { return std::bit_cast<glm::vec3>(vector); }
Vec3 from_glm(const glm::vec3& vector) { return std::bit_cast<Vec3>(vector); }

}  // namespace

void orbit(Camera& camera, Vec2 drag) {
  const glm::vec3 arm = to_glm(camera.eye) - to_glm(camera.target);
  const float yaw = std::atan2(arm.x, arm.z) - (drag[0] * radians_per_pixel);
  const float pitch =
      std::clamp(std::atan2(arm.y, std::hypot(arm.x, arm.z)) + (drag[1] * radians_per_pixel), -steepest, steepest);
  const glm::vec3 direction(std::cos(pitch) * std::sin(yaw), std::sin(pitch), std::cos(pitch) * std::cos(yaw));
  camera.eye = from_glm(to_glm(camera.target) + direction * glm::length(arm));
}

void pan(Camera& camera, Vec2 viewport, Vec2 drag) {
  const glm::vec3 shift = to_glm(point_under(camera, viewport, {0, 0})) - to_glm(point_under(camera, viewport, drag));
  camera.eye = from_glm(to_glm(camera.eye) + shift);
  camera.target = from_glm(to_glm(camera.target) + shift);
}

void zoom(Camera& camera, float factor) {
  if (camera.type == Camera::Type::pixels) {
    camera.zoom = std::clamp(camera.zoom * factor, nearest, 1 / nearest);
  } else if (camera.type == Camera::Type::orthographic) {
    camera.height = std::clamp(camera.height / factor, nearest, farthest);
  } else {
    const glm::vec3 arm = to_glm(camera.eye) - to_glm(camera.target);
    // Any nearer, and rounding would put the eye on the target.
    const float least = nearest * std::max(glm::length(to_glm(camera.target)), 1.0F);
    camera.eye = from_glm(to_glm(camera.target) + glm::normalize(arm) * std::clamp(glm::length(arm) / factor, least,
                                                                                   std::max(farthest, least)));
  }
}

}  // namespace mote::editor
