// Between the world and a viewport's logical pixels.
#pragma once

#include <array>
#include <glm/mat4x4.hpp>
#include <glm/vec2.hpp>
#include <optional>

#include "mote/scene.hpp"

namespace mote::editor {

struct Ray {
  glm::vec3 origin{};
  glm::vec3 direction{};  ///< Of unit length.
};

using Segment = std::array<glm::vec2, 2>;

class Projection {
public:
  Projection(const Camera& camera, Vec2 viewport);

  /// Empty behind the camera.
  [[nodiscard]] std::optional<glm::vec2> project(const glm::vec3& point) const;

  /// The part of a line segment that is in the viewport.
  [[nodiscard]] std::optional<Segment> project(const glm::vec3& from, const glm::vec3& to) const;

  [[nodiscard]] Ray ray_through(glm::vec2 pixel) const;

  /// The direction in which the camera sees a point.
  [[nodiscard]] glm::vec3 direction_to(const glm::vec3& point) const;

  /// The world size of a pixel there.
  [[nodiscard]] float pixel_size(const glm::vec3& point) const;

  /// What the camera looks at: for the pixels camera, the middle of the viewport.
  [[nodiscard]] glm::vec3 center() const { return center_; }

  [[nodiscard]] const Camera& camera() const { return camera_; }

private:
  [[nodiscard]] glm::vec2 to_pixel(const glm::vec4& clip) const;

  Camera camera_;
  glm::vec2 size_;
  glm::mat4 clip_from_world_{};
  glm::vec3 center_{};
  glm::vec3 forward_{};
  float pixel_size_at_unit_w_ = 0;
};

}  // namespace mote::editor
