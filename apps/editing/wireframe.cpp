#include "editing/wireframe.hpp"

#include <cmath>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>
#include <numbers>

#include "effect/shader_functions.hpp"

namespace mote::editor {

glm::mat3 basis_around(const glm::vec3& direction) {
  const glm::vec3 z = glm::length(direction) > 0 ? glm::normalize(direction) : glm::vec3(0, 1, 0);
  const glm::vec3 other = std::abs(z.x) < 0.9F ? glm::vec3(1, 0, 0) : glm::vec3(0, 1, 0);
  const glm::vec3 x = glm::normalize(other - (glm::dot(other, z) * z));
  return {x, glm::cross(z, x), z};
}

glm::mat3 rotation_of(const glm::vec3& angles) {
  glm::mat3 rotation(1);
  for (int axis = 0; axis < 3; ++axis) rotation[axis] = rotate_by_euler_angles(rotation[axis], angles);
  return rotation;
}

glm::vec3 euler_angles_of(const glm::mat3& rotation) {
  const float cos_y = std::hypot(rotation[0].x, rotation[0].y);
  const float y = std::atan2(-rotation[0].z, cos_y);
  // In gimbal lock, x and z turn about the same axis.
  if (cos_y < 1e-4F) return glm::degrees(glm::vec3(std::atan2(-rotation[2].y, rotation[1].y), y, 0));
  return glm::degrees(glm::vec3(std::atan2(rotation[1].z, rotation[2].z), y, std::atan2(rotation[0].y, rotation[0].x)));
}

void Wireframe::arrow(const glm::vec3& from, const glm::vec3& to) {
  line(from, to);
  const glm::mat3 head = 0.06F * glm::distance(from, to) * basis_around(to - from);
  for (const glm::vec3& side : {head[0], -head[0], head[1], -head[1]}) line(to, to + side - (2.5F * head[2]));
}

void Wireframe::arc(const glm::vec3& center, const glm::vec3& u, const glm::vec3& v, float turns) {
  constexpr float segments_per_turn = 48;
  const auto at = [&](int segment) {
    const float angle = 2 * std::numbers::pi_v<float> * static_cast<float>(segment) / segments_per_turn;
    return center + (std::cos(angle) * u) + (std::sin(angle) * v);
  };
  for (int segment = 0; segment < std::lround(turns * segments_per_turn); ++segment) line(at(segment), at(segment + 1));
}

void Wireframe::circle(const glm::vec3& center, const glm::vec3& normal, float radius) {
  const glm::mat3 basis = radius * basis_around(normal);
  arc(center, basis[0], basis[1]);
}

void Wireframe::sphere(const glm::vec3& center, float radius) {
  for (int axis = 0; axis < 3; ++axis) circle(center, glm::mat3(1)[axis], radius);
}

void Wireframe::capsule(const glm::vec3& start, const glm::vec3& end, float radius) {
  const glm::mat3 basis = radius * basis_around(end - start);
  arc(start, basis[0], basis[1]);
  arc(end, basis[0], basis[1]);
  for (const glm::vec3& side : {basis[0], basis[1]}) {
    line(start + side, end + side);
    line(start - side, end - side);
    arc(start, side, -basis[2], 0.5F);
    arc(end, side, basis[2], 0.5F);
  }
}

void Wireframe::cone(const glm::vec3& tip, const glm::vec3& direction, float height, float radius) {
  const glm::mat3 basis = basis_around(direction);
  const glm::vec3 base = tip + (height * basis[2]);
  circle(base, direction, radius);
  for (const glm::vec3& side : {basis[0], -basis[0], basis[1], -basis[1]}) line(tip, base + (radius * side));
}

void Wireframe::box(const glm::vec3& origin, const glm::mat3& axes, const Extent& extent) {
  const auto corner = [&](unsigned bits) {
    return origin + (axes * glm::mix(extent.low, extent.high, glm::bvec3(bits & 1U, bits & 2U, bits & 4U)));
  };
  for (unsigned bits = 0; bits < 8; ++bits) {
    for (const unsigned axis : {1U, 2U, 4U}) {
      if ((bits & axis) == 0) line(corner(bits), corner(bits | axis));
    }
  }
}

}  // namespace mote::editor
