#include "stage/camera.hpp"

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

#include "base/math.hpp"
#include "mote/stage.hpp"

namespace mote {
namespace {

// Perspective: the near plane as a share of the distance to the target. There is no far plane.
constexpr float near_share = 0.01F;
// Parallel cameras see this many picture heights deep.
constexpr float parallel_depth = 200;

/// Every camera, in the same terms.
struct Lens {
  glm::vec3 eye;
  glm::vec3 right;
  glm::vec3 up;
  glm::vec3 forward;
  glm::vec2 half_extent;  ///< Of the picture: in world units, or in perspective at a distance of 1.
  float distance;         ///< To the target.
  float near;
  float far;
};

Lens lens_of(const Camera& camera, glm::vec2 viewport) {
  const glm::vec2 pixels = glm::max(viewport, glm::vec2(1e-3F));
  if (camera.type == Camera::Type::pixels) {
    const float depth = 0.5F * parallel_depth * pixels.y;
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
  const glm::vec3 level = glm::cross(forward, glm::vec3(0, 1, 0));
  const glm::vec3 right = glm::length(level) > 1e-6F ? glm::normalize(level) : glm::vec3(1, 0, 0);
  const bool perspective = camera.type == Camera::Type::perspective;
  const float half_height = perspective ? std::tan(glm::radians(camera.fov) / 2) : camera.height / 2;
  return {eye,
          right,
          glm::cross(right, forward),
          forward,
          half_height * pixels / pixels.y,
          distance,
          perspective ? near_share * distance : 0,
          (2 * distance) + (parallel_depth * camera.height)};
}

}  // namespace

ViewDesc view_through(const Camera& camera, Size size, float pixel_ratio) {
  const Lens lens = lens_of(camera, glm::vec2(size.width, size.height) / pixel_ratio);
  const glm::mat4 turn(glm::transpose(glm::mat3(lens.right, lens.up, -lens.forward)));
  const glm::vec2 half = lens.half_extent;
  glm::mat4 clip_from_view = glm::orthoRH_ZO(-half.x, half.x, -half.y, half.y, lens.near, lens.far);
  if (camera.type == Camera::Type::perspective) {
    clip_from_view[2] = {0, 0, -1, -1};
    clip_from_view[3] = {0, 0, -lens.near, 0};
  }
  return {.view_from_world = std::bit_cast<Mat4>(glm::translate(turn, -lens.eye)),
          .clip_from_view = std::bit_cast<Mat4>(clip_from_view),
          .size = size,
          .pixel_ratio = pixel_ratio};
}

Rays rays_of(const Camera& camera, Size size, float pixel_ratio) {
  const Lens lens = lens_of(camera, glm::vec2(size.width, size.height) / pixel_ratio);
  const glm::vec3 across = lens.right * lens.half_extent.x;
  const glm::vec3 upward = lens.up * lens.half_extent.y;
  const glm::vec3 none(0);
  if (camera.type == Camera::Type::perspective) return {{none, none, lens.eye}, {across, upward, lens.forward}};
  return {{across, upward, lens.eye + lens.near * lens.forward}, {none, none, lens.forward}};
}

Vec3 point_under(const Camera& camera, Vec2 viewport, Vec2 pixel) {
  const glm::vec2 half_size = 0.5F * glm::max(glm::vec2(viewport[0], viewport[1]), glm::vec2(1));
  const Lens lens = lens_of(camera, 2.0F * half_size);
  const float reach = camera.type == Camera::Type::perspective ? lens.distance : 1;
  const glm::vec2 offset = (glm::vec2(pixel[0], pixel[1]) - half_size) * (lens.half_extent * reach / half_size);
  return std::bit_cast<Vec3>(lens.eye + lens.distance * lens.forward + offset.x * lens.right - offset.y * lens.up);
}

}  // namespace mote
