#include "asset/primitives.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <map>
#include <numbers>
#include <utility>

#include "asset_support.hpp"
#include "base/math.hpp"

namespace mote::test {
namespace {

struct IdealPrimitive {
  const char* name;
  Primitive primitive;
  double volume;
  double area;
  glm::vec3 extent;
};

class Primitives : public ::testing::TestWithParam<IdealPrimitive> {
protected:
  Mesh mesh = primitive_mesh(GetParam().primitive);
};

glm::vec3 doubled_area_vector(const Facet& facet) { return glm::cross(facet[1] - facet[0], facet[2] - facet[0]); }

TEST_P(Primitives, HaveTheVolumeAreaAndBoundsOfTheIdealShape) {
  double volume = 0;
  double area = 0;
  glm::vec3 low(1);
  glm::vec3 high(-1);
  for (const Facet& facet : facets_of(mesh)) {
    volume += glm::dot(facet[0], doubled_area_vector(facet)) / 6;
    area += glm::length(doubled_area_vector(facet)) / 2;
    for (const glm::vec3& corner : facet) {
      low = glm::min(low, corner);
      high = glm::max(high, corner);
    }
  }
  EXPECT_NEAR(volume, GetParam().volume, GetParam().volume * 0.015);
  EXPECT_NEAR(area, GetParam().area, GetParam().area * 0.005);
  EXPECT_LT(glm::distance(high, GetParam().extent / 2.0F), 1e-6);
  EXPECT_LT(glm::distance(low, GetParam().extent / -2.0F), 1e-6);
}

TEST_P(Primitives, HaveUnitNormalsThatAgreeWithTheWinding) {
  const auto facets = facets_of(mesh);
  for (std::size_t at = 0; at < mesh.vertices.size(); ++at) {
    const glm::vec3 facing = doubled_area_vector(facets[at / 3]);
    const glm::vec3 normal = to_glm(mesh.vertices[at].normal);
    ASSERT_GT(glm::length(facing), 1e-5) << at;
    ASSERT_NEAR(glm::length(normal), 1, 1e-6) << at;
    ASSERT_GT(glm::dot(normal, glm::normalize(facing)), 0.98) << at;
  }
}

TEST_P(Primitives, AreClosedButForTheQuad) {
  std::map<std::pair<Vec3, Vec3>, int> edges;
  for (std::size_t at = 0; at < mesh.vertices.size(); ++at) {
    ++edges[{mesh.vertices[at].position, mesh.vertices[at - (at % 3) + ((at + 1) % 3)].position}];
  }
  const auto open = std::ranges::count_if(edges, [&](const auto& edge) {
    return edge.second != 1 || !edges.contains({edge.first.second, edge.first.first});
  });
  EXPECT_EQ(open, GetParam().primitive == Primitive::quad ? 4 : 0);
}

TEST_P(Primitives, ShowATextureUprightAndUnmirrored) {
  const auto facets = facets_of(mesh);
  for (std::size_t at = 0; at < facets.size(); ++at) {
    const auto uv = [&](std::size_t corner) {
      const Vec2& pair = mesh.vertices[(3 * at) + corner].uv;
      return glm::vec2(pair[0], pair[1]);
    };
    const glm::vec2 first = uv(1) - uv(0);
    const glm::vec2 second = uv(2) - uv(0);
    // v runs downwards, so an anticlockwise triangle has a negative determinant.
    const float determinant = (first.x * second.y) - (first.y * second.x);
    ASSERT_LT(determinant, 0) << at;
    ASSERT_EQ(uv(0), glm::clamp(uv(0), 0.0F, 1.0F)) << at;
    const Facet& facet = facets[at];
    const glm::vec3 along_v = (((facet[2] - facet[0]) * first.x) - ((facet[1] - facet[0]) * second.x)) / determinant;
    if (glm::normalize(doubled_area_vector(facet)).z > 0.5F && facet[0].z >= 0) {
      ASSERT_LT(along_v.y, 0) << at;
    }
  }
}

TEST(PrimitiveSphere, IsWithinAThirdOfAPixelOfRoundWhenItFillsTheScreen) {
  for (const Facet& facet : facets_of(primitive_mesh(Primitive::sphere))) {
    // The middle of a cell is deeper than its outline ever is, by a factor of two.
    ASSERT_LT((0.5 - glm::dot(facet[0], glm::normalize(doubled_area_vector(facet)))) * 1080, 2.0 / 3);
  }
}

constexpr double half_turn = std::numbers::pi;

std::array<IdealPrimitive, 6> ideal_primitives() {
  return {{
      {"sphere", Primitive::sphere, half_turn / 6, half_turn, {1, 1, 1}},
      {"box", Primitive::box, 1, 6, {1, 1, 1}},
      {"quad", Primitive::quad, 0, 1, {1, 1, 0}},
      {"cylinder", Primitive::cylinder, half_turn / 4, 1.5 * half_turn, {1, 1, 1}},
      {"cone", Primitive::cone, half_turn / 12, (1 + std::sqrt(5.0)) * half_turn / 4, {1, 1, 1}},
      {"torus", Primitive::torus, 3 * half_turn * half_turn / 256, 3 * half_turn * half_turn / 16, {1, 0.25, 1}},
  }};
}

INSTANTIATE_TEST_SUITE_P(BuiltIn, Primitives, ::testing::ValuesIn(ideal_primitives()),
                         [](const auto& test) { return test.param.name; });

}  // namespace
}  // namespace mote::test
