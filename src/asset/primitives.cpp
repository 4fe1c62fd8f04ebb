#include "asset/primitives.hpp"

#include <array>
#include <bit>
#include <cmath>
#include <glm/geometric.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <numbers>

namespace mote {
namespace {

constexpr int round_segments = 64;
/// The outline of a sphere 1,080 pixels across is then within 0.3 pixels of a circle.
constexpr int sphere_segments = 96;
constexpr int tube_segments = 24;
/// One row would skew the texture and the normals across each of its long triangles.
constexpr int cone_rows = 8;
constexpr float tube_radius = 0.125F;

/// A point of the curve that is revolved, as (distance from the y axis, y).
struct ProfilePoint {
  glm::vec2 position;
  glm::vec2 normal;
};

/// The sine and cosine of a number of turns. Exact at each half turn, so that seams and poles close.
glm::vec2 sin_cos_of_turns(float turns) {
  const float angle = 2 * std::numbers::pi_v<float> * (turns - std::floor(turns));
  return {2 * turns == std::floor(2 * turns) ? 0 : std::sin(angle), std::cos(angle)};
}

/// The profile of a round primitive, without its caps. `v` runs downwards on the outside.
ProfilePoint profile_point(Primitive primitive, float v) {
  if (primitive == Primitive::cylinder) return {{0.5F, 0.5F - v}, {1, 0}};
  if (primitive == Primitive::cone) return {{v / 2, 0.5F - v}, glm::normalize(glm::vec2(2, 1))};
  if (primitive == Primitive::sphere) {
    const glm::vec2 normal = sin_cos_of_turns(v / 2);
    return {normal / 2.0F, normal};
  }
  const glm::vec2 normal = sin_cos_of_turns(v - 0.25F);
  return {glm::vec2(0.5F - tube_radius, 0) + (normal * tube_radius), normal};
}

/// The direction from the y axis to where a texture's `u` lies, as (x, z).
glm::vec2 radial_direction(float u) { return sin_cos_of_turns(u + 0.5F); }

float fraction_of(int part, int whole) { return static_cast<float>(part) / static_cast<float>(whole); }

Mesh::Vertex revolved_vertex(const ProfilePoint& point, float u, float v) {
  const glm::vec2 out = radial_direction(u);
  return {.position = {out.x * point.position.x, point.position.y, out.y * point.position.x},
          .normal = {out.x * point.normal.x, point.normal.y, out.y * point.normal.x},
          .uv = {u, v}};
}

void add_triangle(Mesh& mesh, const std::array<Mesh::Vertex, 3>& corners) {
  for (const Mesh::Vertex& corner : corners) mesh.vertices.push_back(corner);
}

void add_revolved(Mesh& mesh, Primitive primitive, int columns, int rows) {
  for (int row = 0; row < rows; ++row) {
    const float top = fraction_of(row, rows);
    const float bottom = fraction_of(row + 1, rows);
    const ProfilePoint upper = profile_point(primitive, top);
    const ProfilePoint lower = profile_point(primitive, bottom);
    for (int column = 0; column < columns; ++column) {
      const float left = fraction_of(column, columns);
      const float right = fraction_of(column + 1, columns);
      // A cell that touches the axis is one triangle, whose vertex there is midway between its sides.
      const float middle = (left + right) / 2;
      const bool upper_pole = upper.position.x == 0;
      const bool lower_pole = lower.position.x == 0;
      const Mesh::Vertex top_left = revolved_vertex(upper, upper_pole ? middle : left, top);
      const Mesh::Vertex bottom_right = revolved_vertex(lower, lower_pole ? middle : right, bottom);
      if (!lower_pole) add_triangle(mesh, {top_left, revolved_vertex(lower, left, bottom), bottom_right});
      if (!upper_pole) add_triangle(mesh, {top_left, bottom_right, revolved_vertex(upper, right, top)});
    }
  }
}

/// A point of a flat face, whose texture is upright when +y is up, or for a level face, when +x is to the right.
Mesh::Vertex face_vertex(glm::vec3 normal, float distance, glm::vec2 point) {
  const glm::vec3 up = normal.y == 0 ? glm::vec3(0, 1, 0) : glm::vec3(0, 0, -normal.y);
  const glm::vec3 position = (normal * distance) + (glm::cross(up, normal) * point.x) + (up * point.y);
  return {.position = std::bit_cast<Vec3>(position),
          .normal = std::bit_cast<Vec3>(normal),
          .uv = {0.5F + point.x, 0.5F - point.y}};
}

void add_square(Mesh& mesh, glm::vec3 normal, float distance) {
  for (const glm::vec2 corner : {glm::vec2(-1, 1), {-1, -1}, {1, -1}, {-1, 1}, {1, -1}, {1, 1}}) {
    mesh.vertices.push_back(face_vertex(normal, distance, corner / 2.0F));
  }
}

/// `side` is 1 for the top and -1 for the bottom.
void add_cap(Mesh& mesh, float side) {
  const glm::vec3 normal(0, side, 0);
  const auto rim = [&](int column) {
    const glm::vec2 out = radial_direction(fraction_of(column, round_segments));
    return face_vertex(normal, 0.5F, glm::vec2(out.x, -side * out.y) / 2.0F);
  };
  const int first = side > 0 ? 0 : 1;
  for (int column = 0; column < round_segments; ++column) {
    add_triangle(mesh, {face_vertex(normal, 0.5F, {0, 0}), rim(column + first), rim(column + 1 - first)});
  }
}

}  // namespace

Mesh primitive_mesh(Primitive primitive) {
  Mesh mesh;
  switch (primitive) {
  case Primitive::sphere:
    add_revolved(mesh, primitive, sphere_segments, sphere_segments / 2);
    break;
  case Primitive::torus:
    add_revolved(mesh, primitive, round_segments, tube_segments);
    break;
  case Primitive::quad:
    add_square(mesh, {0, 0, 1}, 0);
    break;
  case Primitive::box:
    for (int face = 0; face < 6; ++face) {
      glm::vec3 normal(0);
      normal[face / 2] = face % 2 == 0 ? 1 : -1;
      add_square(mesh, normal, 0.5F);
    }
    break;
  case Primitive::cylinder:
    add_revolved(mesh, primitive, round_segments, 1);
    add_cap(mesh, 1);
    add_cap(mesh, -1);
    break;
  case Primitive::cone:
    add_revolved(mesh, primitive, round_segments, cone_rows);
    add_cap(mesh, -1);
    break;
  }
  return mesh;
}

}  // namespace mote
