#include "stage/camera.hpp"

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

#include "base/math.hpp"
#include "mote/stage.hpp"

namespace mote {
namespace {

// Perspective: the near plane as a fraction of the distance to the target. There is no far plane.
constexpr float near_fraction = 0.01F;
// Orthographic and pixel cameras: the depth range, in view heights.
constexpr float orthographic_depth = 200;

/// The basis and frustum of any type of camera.
struct Frustum {
  glm::vec3 eye;
  glm::vec3 right;
  glm::vec3 up;
  glm::vec3 forward;
  glm::vec2 half_extent;  ///< Of the view: in world units, or in perspective at a distance of 1.
  float distance;         ///< To the target.
  float near;
  float far;
};

Frustum frustum_of(const Camera& camera, glm::vec2 viewport) {
  const glm::vec2 pixels = glm::max(viewport, glm::vec2(1e-3F));
  if (camera.type == Camera::Type::pixels) {
    const float depth = 0.5F * orthographic_depth * pixels.y;
    return {glm::vec3(0.5F * pixels, 0) + to_glm(camera.target),
            {1, 0, 0},
            {0, -1, 0},
            {0, 0, -1},
            0.5F * pixels / camera.zoom,
            0,
            -depth,
            depth};
  }
  const glm::vec3 eye = to_glm(camera.eye);
  const float distance = glm::distance(eye, to_glm(camera.target));
  const glm::vec3 forward = (to_glm(camera.target) - eye) / distance;
  // Looking straight up or down, x stays to the right.
  const glm::vec3 horizontal = glm::cross(forward, glm::vec3(0, 1, 0));
  const glm::vec3 right = glm::length(horizontal) > 1e-6F ? glm::normalize(horizontal) : glm::vec3(1, 0, 0);
  const bool perspective = camera.type == Camera::Type::perspective;
  const float half_height = perspective ? std::tan(glm::radians(camera.fov) / 2) : camera.height / 2;
  return {eye,
          right,
          glm::cross(right, forward),
          forward,
          half_height * pixels / pixels.y,
          distance,
          perspective ? near_fraction * distance : 0,
          (2 * distance) + (orthographic_depth * camera.height)};
}

}  // namespace

ViewDesc view_through(const Camera& camera, Size size, float pixel_ratio) {
  const Frustum frustum = frustum_of(camera, glm::vec2(size.width, size.height) / pixel_ratio);
  const glm::mat4 rotation(glm::transpose(glm::mat3(frustum.right, frustum.up, -frustum.forward)));
  const glm::vec2 half = frustum.half_extent;
  glm::mat4 clip_from_view = glm::orthoRH_ZO(-half.x, half.x, -half.y, half.y, frustum.near, frustum.far);
  if (camera.type == Camera::Type::perspective) {
    clip_from_view[2] = {0, 0, -1, -1};
    clip_from_view[3] = {0, 0, -frustum.near, 0};
  }
  return {.view_from_world = std::bit_cast<Mat4>(glm::translate(rotation, -frustum.eye)),
          .clip_from_view = std::bit_cast<Mat4>(clip_from_view),
          .size = size,
          .pixel_ratio = pixel_ratio};
}

Rays rays_of(const Camera& camera, Size size, float pixel_ratio) {
  const Frustum frustum = frustum_of(camera, glm::vec2(size.width, size.height) / pixel_ratio);
  const glm::vec3 x_axis = frustum.right * frustum.half_extent.x;
  const glm::vec3 y_axis = frustum.up * frustum.half_extent.y;
  const glm::vec3 none(0);
  if (camera.type == Camera::Type::perspective) return {{none, none, frustum.eye}, {x_axis, y_axis, frustum.forward}};
  return {{x_axis, y_axis, frustum.eye + frustum.near * frustum.forward}, {none, none, frustum.forward}};
}

Vec3 point_under(const Camera& camera, Vec2 viewport, Vec2 pixel) {
  const glm::vec2 half_size = 0.5F * glm::max(glm::vec2(viewport[0], viewport[1]), glm::vec2(1));
  const Frustum frustum = frustum_of(camera, 2.0F * half_size);
  const float plane_scale = camera.type == Camera::Type::perspective ? frustum.distance : 1;
  const glm::vec2 offset =
      (glm::vec2(pixel[0], pixel[1]) - half_size) * (frustum.half_extent * plane_scale / half_size);
  return std::bit_cast<Vec3>(frustum.eye + frustum.distance * frustum.forward + offset.x * frustum.right -
                             offset.y * frustum.up);
}

}  // namespace mote
