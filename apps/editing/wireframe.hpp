// Lines in the world, which outline simple shapes.
#pragma once

#include <array>
#include <glm/mat3x3.hpp>
#include <vector>

#include "editing/values.hpp"

namespace mote::editor {

/// An orthonormal basis whose z is along `direction`.
glm::mat3 basis_around(const glm::vec3& direction);

/// Of Euler angles in degrees: about x, then y, then z.
glm::mat3 rotation_of(const glm::vec3& angles);
glm::vec3 euler_angles_of(const glm::mat3& rotation);

struct Wireframe {
  void line(const glm::vec3& from, const glm::vec3& to) { lines.push_back({from, to}); }
  void arrow(const glm::vec3& from, const glm::vec3& to);

  /// From `center + u` towards `center + v`, for a fraction of a turn.
  void arc(const glm::vec3& center, const glm::vec3& u, const glm::vec3& v, float turns = 1);
  void circle(const glm::vec3& center, const glm::vec3& normal, float radius);
  void sphere(const glm::vec3& center, float radius);
  void capsule(const glm::vec3& start, const glm::vec3& end, float radius);
  void cone(const glm::vec3& tip, const glm::vec3& direction, float height, float radius);

  /// The corners of `extent` are transformed by `axes`, and then moved by `origin`.
  void box(const glm::vec3& origin, const glm::mat3& axes, const Extent& extent);

  std::vector<std::array<glm::vec3, 2>> lines;
};

}  // namespace mote::editor
