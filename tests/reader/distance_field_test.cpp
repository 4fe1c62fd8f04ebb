#include "asset/distance_field.hpp"

#include <gtest/gtest.h>

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/mat3x3.hpp>
#include <numbers>
#include <random>

#include "asset/lattice.hpp"
#include "asset/mesh_repair.hpp"
#include "asset/winding.hpp"
#include "asset_support.hpp"
#include "base/failure.hpp"
#include "base/math.hpp"

namespace mote::test {
namespace {

using glm::vec3;

constexpr float pi = std::numbers::pi_v<float>;

/// A rotation that leaves nothing in line with the lattice.
glm::mat3 tilt() { return glm::mat3(2, 3, 6, 3, -6, 2, 6, 2, -3) / 7.0F; }

void add_quad(Mesh& mesh, const std::array<vec3, 4>& corners) {
  for (const int i : {0, 1, 2, 0, 2, 3}) mesh.vertices.push_back({.position = std::bit_cast<Vec3>(corners.at(i))});
}

void add_box(Mesh& mesh, const vec3& low, const vec3& high) {
  for (int axis = 0; axis < 3; ++axis) {
    const auto corner = [&](bool w, bool u, bool v) {
      glm::bvec3 is_high{};
      is_high[axis] = w;
      is_high[(axis + 1) % 3] = u;
      is_high[(axis + 2) % 3] = v;
      return glm::mix(low, high, is_high);
    };
    for (const bool w : {false, true})
      add_quad(mesh, {corner(w, false, false), corner(w, w, !w), corner(w, true, true), corner(w, !w, w)});
  }
}

Mesh box_mesh(const vec3& half) {
  Mesh mesh;
  add_box(mesh, -half, half);
  return mesh;
}

float distance_to_box(const vec3& p, const vec3& half) {
  const vec3 past = glm::abs(p) - half;
  return glm::length(glm::max(past, 0.0F)) + std::min(std::max({past.x, past.y, past.z}), 0.0F);
}

/// A path in x and z, swept round z.
Mesh lathed(const std::vector<glm::vec2>& path) {
  constexpr int sides = 32;
  const auto point = [&](std::size_t at, int side) {
    const float angle = 2 * pi * static_cast<float>(side % sides) / sides;
    return vec3(path[at].x * std::cos(angle), path[at].x * std::sin(angle), path[at].y);
  };
  Mesh mesh;
  for (std::size_t at = 1; at < path.size(); ++at) {
    for (int i = 0; i < sides; ++i)
      add_quad(mesh, {point(at - 1, i), point(at - 1, i + 1), point(at, i + 1), point(at, i)});
  }
  return mesh;
}

/// The unit sphere from its bottom up, in sixteenths.
Mesh sphere_up_to(int rings) {
  std::vector<glm::vec2> path;
  for (int i = 0; i <= rings; ++i) {
    const float angle = pi * static_cast<float>(i) / 16;
    path.emplace_back(i == 16 ? 0 : std::sin(angle), -std::cos(angle));
  }
  return lathed(path);
}

Mesh tilted(Mesh mesh) {
  for (Mesh::Vertex& vertex : mesh.vertices) vertex.position = std::bit_cast<Vec3>(tilt() * to_glm(vertex.position));
  return mesh;
}

float interpolate(const DistanceField& field, const vec3& p) {
  const vec3 cells = (p - field.low) / field.spacing;
  const Lattice lattice{field.counts};
  float sum = 0;
  lattice.for_each_node(glm::ivec3(cells), glm::ivec3(cells) + 1, [&](const glm::ivec3& node) {
    const vec3 weights = 1.0F - glm::abs(cells - vec3(node));
    sum += weights.x * weights.y * weights.z * field.distances[lattice.index(node)];
  });
  return sum;
}

/// The tolerances are in cells, within the band and beyond it.
template <class Exact>
void expect_distances(const DistanceField& field, const Exact& exact, float in_band, float beyond) {
  const Lattice lattice{field.counts};
  ASSERT_EQ(field.distances.size(), lattice.size());
  std::array<float, 2> worst{};
  lattice.for_each_node([&](const glm::ivec3& node) {
    const float expected = exact(field.low + (vec3(node) * field.spacing)) / field.spacing;
    const float error = std::abs((field.distances[lattice.index(node)] / field.spacing) - expected);
    float& record = worst.at(std::abs(expected) < 1.65F ? 0 : 1);
    record = std::isnan(error) ? 1e9F : std::max(record, error);
  });
  EXPECT_LT(worst[0], in_band);
  EXPECT_LT(worst[1], beyond);
}

/// Any segment that crosses the mesh has a point on it, and so meets a negative distance if they all have one. Further
/// out, the field must rise again, to say which way is out.
void expect_barrier(const Mesh& mesh, bool check_slope = true) {
  const DistanceField field = bake_sdf(mesh);
  std::mt19937 random(mesh.vertices.size());
  const auto fraction = [&] { return 0.01F + (static_cast<float>(random() % 9800) / 10000); };
  for (int i = 0; i < 3000; ++i) {
    const std::size_t first = 3 * (random() % (mesh.vertices.size() / 3));
    const auto corner = [&](std::size_t at) { return to_glm(mesh.vertices[first + at].position); };
    const vec3 area = glm::cross(corner(1) - corner(0), corner(2) - corner(0));
    if (glm::length(area) < 1e-9) continue;
    const vec3 on_edge = glm::mix(corner(0), corner(1), fraction());
    const vec3 p = glm::mix(corner(2), on_edge, std::sqrt(fraction()));
    ASSERT_LT(interpolate(field, p), 0) << p.x << " " << p.y << " " << p.z;
    if (!check_slope) continue;
    const vec3 out = glm::normalize(area) * field.spacing;
    ASSERT_GT(interpolate(field, p + (1.5F * out)), 0);
    ASSERT_GT(interpolate(field, p + (1.25F * out)) - interpolate(field, p + (0.75F * out)), 0.2F * field.spacing);
  }
}

TEST(Distances, OfACubeWhoseFacesLieOnNodes) {
  const DistanceField field = bake_sdf(box_mesh(vec3(1)));
  EXPECT_EQ(field.counts, glm::uvec3(71));
  EXPECT_EQ(field.spacing, 1.0F / 32);
  EXPECT_EQ(field.low, vec3(-35.0F / 32));
  expect_distances(field, [](const vec3& p) { return distance_to_box(p, vec3(1)); }, 1e-3F, 1e-3F);
}

TEST(Distances, OfATiltedBoxThatIsInsideOut) {
  const vec3 half(1, 0.4, 0.1);
  Mesh mesh = tilted(box_mesh(half));
  std::ranges::reverse(mesh.vertices);
  expect_distances(bake_sdf(mesh), [&](const vec3& p) { return distance_to_box(p * tilt(), half); }, 1e-3F, 0.3F);
}

TEST(Distances, OfASphere) {
  // Its facets sink 0.3 of a cell below the true sphere.
  expect_distances(bake_sdf(sphere_up_to(16)), [](const vec3& p) { return glm::length(p) - 1; }, 0.32F, 0.6F);
}

TEST(Distances, IgnoreFacesBuriedInAnotherPart) {
  Mesh mesh = box_mesh({1, 0.3, 0.3});
  add_box(mesh, {-0.5, -0.1, -0.1}, {0.5, 0.1, 0.1});
  expect_distances(bake_sdf(mesh), [](const vec3& p) { return distance_to_box(p, {1, 0.3, 0.3}); }, 1e-3F, 0.1F);
}

TEST(Distances, AreNegativeWherePartsOverlap) {
  Mesh mesh = box_mesh({1, 0.2, 0.2});
  add_box(mesh, {-0.2, -0.4, -0.1}, {0.2, 0.4, 0.3});
  const DistanceField field = bake_sdf(mesh);
  EXPECT_LT(interpolate(field, vec3(0)), -0.1);
  EXPECT_NEAR(interpolate(field, {0.6, 0.25, 0}), 0.05, 1e-4);
}

TEST(Distances, LeaveANarrowGapOpen) {
  Mesh mesh;
  add_box(mesh, {-1, -0.2, -0.2}, {-0.005, 0.2, 0.2});
  add_box(mesh, {0.037, -0.2, -0.2}, {1, 0.2, 0.2});
  EXPECT_GT(interpolate(bake_sdf(mesh), {0.016, 0, 0}), 0);
}

TEST(Distances, ThickenThinSlabs) {
  for (const float half : {0.0F, 0.001F, 0.008F}) expect_barrier(tilted(box_mesh({1, 0.3, half})), false);
  expect_barrier(box_mesh({1, 0.3, 0.001}));
}

TEST(Distances, ThickenThinRods) {
  for (const float radius : {0.001F, 0.01F, 0.014F, 0.016F}) {
    const DistanceField field = bake_sdf(tilted(lathed({{0, -1}, {radius, -1}, {radius, 1}, {0, 1}})));
    for (int i = -95; i <= 95; ++i) ASSERT_LT(interpolate(field, tilt() * vec3(0, 0, i) / 100.0F), 0) << radius;
  }
}

TEST(Distances, ThickenAFinAndAWireButNotTheirBody) {
  Mesh mesh;
  add_box(mesh, {-1, -0.25, -0.25}, {0, 0.25, 0.25});
  add_box(mesh, {-0.1, -0.2, 0.11}, {1, 0.2, 0.112});
  add_box(mesh, {-0.1, 0.015, -0.11}, {1, 0.016, -0.109});
  const DistanceField field = bake_sdf(mesh);
  EXPECT_LT(interpolate(field, {0.5, 0, 0.111}), 0);
  EXPECT_LT(interpolate(field, {0.5, 0.0155, -0.1095}), 0);
  EXPECT_NEAR(interpolate(field, {-0.5, 0, 0.25}), 0, 1e-5);
}

TEST(Distances, OfAnOpenSheetThroughNodes) {
  Mesh flat;
  add_quad(flat, {{{-1, 0, -1}, {1, 0, -1}, {1, 0, 1}, {-1, 0, 1}}});
  const DistanceField field = bake_sdf(flat);
  EXPECT_EQ(field.counts, glm::uvec3(71, 7, 71));
  expect_distances(field, [](const vec3& p) { return distance_to_box(p, {1, 0, 1}) - (0.75F / 32); }, 1e-3F, 1e-3F);

  Mesh diagonal;
  add_quad(diagonal, {{{-1, -1, -0.25}, {1, 1, -0.25}, {1, 1, 0.25}, {-1, -1, 0.25}}});
  expect_barrier(diagonal);
}

TEST(Distances, LeaveNoHolesInOpenMeshes) {
  Mesh sheet;
  add_quad(sheet, {{{-1, -0.3, 0}, {1, -0.3, 0}, {1, 0.3, 0}, {-1, 0.3, 0}}});
  expect_barrier(tilted(sheet));
  expect_barrier(tilted(lathed({{0.2, -1}, {0.2, 1}})));
  expect_barrier(sphere_up_to(8));
}

TEST(Distances, ArePositiveInAnOpenTubeAndABowl) {
  const DistanceField tube = bake_sdf(lathed({{0.3, -1}, {0.3, 1}}));
  EXPECT_NEAR(interpolate(tube, vec3(0)), 0.3 - (0.75 * tube.spacing), 0.005);
  const DistanceField bowl = bake_sdf(sphere_up_to(8));
  EXPECT_NEAR(interpolate(bowl, {0, 0, -0.5}), 0.5 - (0.75 * bowl.spacing), 0.01);
}

TEST(Distances, OfTinyMeshes) {
  for (const auto& [low, high] : {std::pair{1e9F - 64, 1e9F}, {0, 1e-38F}, {5, 5}}) {
    Mesh mesh;
    add_box(mesh, vec3(low), vec3(high));
    const DistanceField field = bake_sdf(mesh);
    EXPECT_TRUE(all_finite(field.distances));
    EXPECT_GT(field.distances.front(), field.spacing);
    EXPECT_LT(field.distances.front(), 10 * field.spacing);
  }
  EXPECT_THROW(bake_sdf({}), Failure);
}

TEST(Distances, CountAMeshAsClosedOnlyIfItsEdgesCancel) {
  Mesh mesh = box_mesh(vec3(1));
  EXPECT_TRUE(is_closed(facets_of(mesh)));
  std::swap(mesh.vertices[0], mesh.vertices[1]);
  EXPECT_FALSE(is_closed(facets_of(mesh)));
  EXPECT_TRUE(is_closed(facets_of(sphere_up_to(16))));
  EXPECT_FALSE(is_closed(facets_of(sphere_up_to(15))));
}

TEST(Distances, OfASphereWithFlippedFacesAreThoseOfAWholeOne) {
  const Mesh whole = tilted(sphere_up_to(16));
  Mesh flawed = whole;
  for (std::size_t first = 0; first < flawed.vertices.size(); first += 21)
    std::swap(flawed.vertices[first], flawed.vertices[first + 1]);
  expect_distances(bake_sdf(flawed), [](const vec3& p) { return glm::length(p) - 1; }, 0.32F, 0.6F);
}

TEST(Distances, AreNegativeBehindAPinholeButNotAWiderOne) {
  const auto can_with_hole = [](float radius) { return lathed({{0, -1}, {1, -1}, {1, 1}, {radius, 1}}); };
  EXPECT_NEAR(interpolate(bake_sdf(can_with_hole(0.02F)), vec3(0)), -1, 0.02);
  EXPECT_GT(interpolate(bake_sdf(can_with_hole(0.05F)), vec3(0)), 0.9);
}

TEST(MeshRepair, BridgesANarrowSeamRoundALid) {
  const auto area_added = [](float lid_radius) {
    std::vector<Facet> facets = facets_of(lathed({{0, 0}, {20, 0}, {20, 20}}));
    for (const Facet& facet : facets_of(lathed({{lid_radius, 20}, {0, 20}}))) facets.push_back(facet);
    const auto area = [&] {
      float sum = 0;
      for (const Facet& f : facets) sum += glm::length(glm::cross(f[1] - f[0], f[2] - f[0])) / 2;
      return sum;
    };
    const float before = area();
    repair_mesh(facets);
    return area() - before;
  };
  // From each side.
  EXPECT_NEAR(area_added(19), 2 * pi * ((20 * 20) - (19 * 19)), 5);
  EXPECT_EQ(area_added(18), 0);
}

}  // namespace
}  // namespace mote::test
