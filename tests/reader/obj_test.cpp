#include "asset/obj.hpp"

#include <glm/geometric.hpp>
#include <numbers>

#include "asset/model_geometry.hpp"
#include "asset/polygon.hpp"
#include "asset/winding.hpp"
#include "asset_support.hpp"
#include "base/math.hpp"

namespace mote::test {
namespace {

Mesh read_mesh(std::string_view text) { return mesh_of(read_obj(text, ModelUse::mesh)); }

using Outline = std::vector<glm::dvec2>;

std::string after_vertices(std::string_view rest) { return "v 0 0 0\nv 1 0 0\nv 0 1 0\n" + std::string(rest); }

void expect_bad_obj(std::string_view text, const std::string& why) {
  EXPECT_THAT(error_from(read_mesh, text), ::testing::HasSubstr(why)) << text.substr(0, 200);
}

void expect_normal(const Mesh::Vertex& vertex, const glm::vec3& direction) {
  EXPECT_LT(glm::distance(to_glm(vertex.normal), glm::normalize(direction)), 1e-6);
}

/// The triangles cover the outline exactly once if they all have its winding and their areas add up to its own.
void expect_triangulated(const Outline& outline) {
  std::string text;
  std::string face = "f";
  std::vector<glm::dvec3> corners;
  for (const glm::dvec2& point : outline) {
    const glm::dvec3& corner = corners.emplace_back(glm::vec3(point.x, 0, point.y));
    text += fmt::format("v {} 0 {}\n", corner.x, corner.z);
    face += fmt::format(" {}", corners.size());
  }
  const double whole = area_vector(corners).y;
  const Mesh mesh = read_mesh(text + face);
  double sum = 0;
  for (std::size_t at = 0; at < mesh.vertices.size(); at += 3) {
    const auto corner = [&](std::size_t i) { return glm::dvec3(to_glm(mesh.vertices[at + i].position)); };
    const double fraction = area_vector(std::array{corner(0), corner(1), corner(2)}).y / whole;
    ASSERT_GT(fraction, 0) << text.substr(0, 400);
    sum += fraction;
  }
  EXPECT_NEAR(sum, 1, 1e-9) << text.substr(0, 400);
}

void expect_triangulated_from_every_corner(Outline outline) {
  for (std::size_t i = 0; i < 2 * outline.size(); ++i) {
    if (i == outline.size()) std::ranges::reverse(outline);
    std::ranges::rotate(outline, outline.begin() + 1);
    expect_triangulated(outline);
  }
}

template <class Radius>
Outline round_outline(std::size_t count, const Radius& radius) {
  Outline outline;
  for (std::size_t i = 0; i < count; ++i) {
    const double angle = 2 * std::numbers::pi * static_cast<double>(i) / static_cast<double>(count);
    outline.push_back(glm::dvec2(std::cos(angle), std::sin(angle)) * radius());
  }
  return outline;
}

TEST(Obj, HoldsTriangles) {
  const Mesh expected{{{{0, 0, 0}, {0, 0, 1}}, {{1, 0, 0}, {0, 0, 1}}, {{0, 1, 0}, {0, 0, 1}}}};
  EXPECT_EQ(read_mesh(after_vertices("f 1 2 3")), expected);
}

TEST(Obj, IsReadAsToolsSaveIt) {
  for (const std::string& text : std::vector<std::string>{
           "\xEF\xBB\xBFv 0 0 0\r\nv 1 0 0\r\n\r\nv 0 1 0\r\nf 1 2 3\r\n\x1A",
           "v 0 0 0\rv 1 0 0\rv 0 1 0\rf 1 2 3\r",
           "\tv\t0  0 0 # origin\nv 1 0 0#x\n  v 0 1 0 \nf 1 2 3 # done",
           "v 0 0 \\\n0\nv 1\\ \r\n0 0\nv 0 1 0\nf 1 \\\r2 \\\n 3 \\",
           "v -0 1e-60 0.\nv +1 0 0\nv 0 .1E+1 0\nf +1 2 3",
           "v 0 0 0 1\nv 1 0 0 1 1 1\nv 0 1 0 1 1 1 1\nf 1 2 3",
           after_vertices("f -3 -2 -1\nv 5 5 5"),
           after_vertices("f 1// 2/ 3//"),
           after_vertices("mtllib no such.mtl\nusemtl a\no b\ng\nl 1 2 \\\n3\np 1\nvp 0.5\ns off\nf 1 2 3"),
           after_vertices("# caf\xE9 C:\\\no \x83\\\nf 1 2 3"),
           after_vertices("v 2 0 0\nf 1 1 2\nf 1 2 4\nf 1 2 4 2\nf 1 2 3"),
           after_vertices("f 1 2 3\n") + '\0',
       }) {
    EXPECT_EQ(read_mesh(text), read_mesh(after_vertices("f 1 2 3"))) << text;
  }
}

TEST(Obj, FlipsTextureCoordinates) {
  const Mesh mesh = read_mesh(after_vertices("vt 0.5\nvt 1 0.25\nvt 2 1 9\nvn 1 0 0\nf 1/1 2/2/1 3/-1"));
  EXPECT_EQ(mesh.vertices[0].uv, (Vec2{0.5, 1}));
  EXPECT_EQ(mesh.vertices[1].uv, (Vec2{1, 0.75}));
  EXPECT_EQ(mesh.vertices[2].uv, (Vec2{2, 0}));
}

TEST(Obj, RepairsNormals) {
  const Mesh mesh = read_mesh(after_vertices("vn 3e30 4e30 0\nvn 0 0 0\nvn 0 1e-30 0\nf 1//1 2//2 3//-1"));
  expect_normal(mesh.vertices[0], {3, 4, 0});
  expect_normal(mesh.vertices[1], {0, 0, 1});
  expect_normal(mesh.vertices[2], {0, 1, 0});
}

TEST(Obj, IgnoresMissingNormalsAndTextureCoordinates) {
  for (const char* rest : {"f 1//1 2//1 3//1", "f 1/1 2/2 3/3", "f 1/0/0 2/0/0 3/0/0", "f 1/-1/-1 2/-2/-2 3/-3/-3",
                           "vt 1 0\nvn 1 0 0\nf 1/2/2 2/-2/-2 3/4294967297/4294967297"}) {
    EXPECT_EQ(read_mesh(after_vertices(rest)), read_mesh(after_vertices("f 1 2 3"))) << rest;
  }
}

TEST(Obj, FindsNormalsAndTextureCoordinatesThatFollowTheFaces) {
  const Mesh mesh = read_mesh(after_vertices("f 1/1/1 2 3\nvt 1 0.25\nvn 1 0 0"));
  EXPECT_EQ(mesh.vertices[0].uv, (Vec2{1, 0.75}));
  expect_normal(mesh.vertices[0], {1, 0, 0});
}

TEST(Obj, SmoothsByAreaWithinAGroup) {
  const auto fold = [](std::string_view first, std::string_view second) {
    return read_mesh(after_vertices(fmt::format("v 0 0 2\ns {}\nf 1 2 3\ns {}\nf 1 3 4", first, second))).vertices;
  };
  expect_normal(fold("1", "1")[0], {2, 0, 1});
  expect_normal(fold("on", "on")[3], {2, 0, 1});
  expect_normal(fold("1", "1")[1], {0, 0, 1});
  expect_normal(fold("1", "2")[0], {0, 0, 1});
  expect_normal(fold("0", "off")[3], {1, 0, 0});
  expect_normal(read_mesh(after_vertices("s 1\nf 1 2 3\nf 3 2 1")).vertices[3], {0, 0, -1});
}

TEST(Obj, TriangulatesConcaveFaces) {
  expect_triangulated_from_every_corner({{0, 0}, {2, 1}, {0, 2}, {1, 1}});
  expect_triangulated_from_every_corner({{0, 0}, {1, 0}, {2, 0}, {2, 1}, {1, 1}, {1, 1}, {1, 2}, {0, 2}, {0, 1}});
  expect_triangulated_from_every_corner(
      {{0, 0}, {5, 0}, {5, 3}, {4, 3}, {4, 1}, {3, 1}, {3, 3}, {2, 3}, {2, 1}, {1, 1}, {1, 3}, {0, 3}});
  // With a hole.
  expect_triangulated_from_every_corner(
      {{0, 0}, {3, 0}, {3, 3}, {0, 3}, {0, 0}, {1, 1}, {1, 2}, {2, 2}, {2, 1}, {1, 1}});
}

TEST(Obj, TriangulatesRandomStarsAndAHugeDisc) {
  for (std::uint32_t seed = 0; seed < 100; ++seed) {
    std::mt19937 random(seed);
    expect_triangulated(round_outline(4 + seed, [&] { return 1.0 + static_cast<double>(random() % 100); }));
  }
  expect_triangulated(round_outline(20'000, [] { return 1.0; }));
}

TEST(Obj, KeepsAMeshClosedAtACornerOnAStraightSide) {
  EXPECT_TRUE(
      is_closed(facets_of(read_mesh(after_vertices("v 0 0 1\nv 0.5 0 0\nf 2 5 1 3\nf 1 5 2 4\nf 2 3 4\nf 3 1 4")))));
}

TEST(Obj, BoundsTheWorkOfTriangulation) {
  const std::vector<glm::dvec3> square{{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}};
  EarClipper clipper(1);
  EXPECT_EQ(clipper.clip(square).size(), 2);
  EXPECT_TRUE(clipper.clip(square).empty());
}

TEST(Obj, RefusesBadNumbers) {
  expect_bad_obj("#\r\n\rv 0 \\\n abc 0", "line 4: 'abc' is not a number");
  for (const std::string word : {"1,5", "1.2.3", "+-1", "+", "1e", "0x10"})
    expect_bad_obj("v 0 0 " + word, "'" + word + "' is not a number");
  expect_bad_obj("v 0 0 0 v 1 1 1", "'v' is not a number");
  expect_bad_obj("v 0 0\n0", "line 1: a number is missing");
  expect_bad_obj("vn inf 0 0", "'inf' is not a finite number");
  EXPECT_EQ(read_mesh("v 0 0 0\nv 1 0 0\nv 0 1 0\nvn -nan(ind) 0 0\nf 1//1 2//1 3//1").vertices[0].normal,
            (Vec3{0, 0, 1}));
  expect_bad_obj("vt -inf", "'-inf' is not a finite number");
  expect_bad_obj("v 0 -2e9 0", "'-2e9' is past the limit of 1e9");
  expect_bad_obj("v \xE9\x1B" + std::string(99, 'x'), "'??" + std::string(30, 'x') + "...' is not");
}

TEST(Obj, RefusesBadFaces) {
  expect_bad_obj(after_vertices("f 0 1 2"), "line 4: there is no vertex 0: indices start at 1");
  expect_bad_obj(after_vertices("f 1 2 4"), "there is no vertex 4: the file has 3 so far");
  expect_bad_obj(after_vertices("f 1 2 -4"), "there is no vertex -4");
  expect_bad_obj(after_vertices("f 1/a 2 3"), "'a' is not an index");
  expect_bad_obj(after_vertices("f 1 2 2.5"), "'2.5' is not an index");
  expect_bad_obj(after_vertices("f 1 2 99999999999999999999"), "is not an index");
  expect_bad_obj(after_vertices("f 1 2 /3"), "'/3' is not a corner");
  expect_bad_obj(after_vertices("f 1 2 3///1"), "is not a corner");
  expect_bad_obj(after_vertices("f 1 2"), "a face needs at least 3 corners, and this has 2");
}

TEST(Obj, RefusesWhatIsNoMesh) {
  expect_bad_obj("", "it is not a Wavefront OBJ mesh");
  expect_bad_obj("solid a\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0", "it is not a Wavefront OBJ mesh");
  expect_bad_obj(std::string_view("glTF\2\0\0\0", 8), "it holds binary data");
  expect_bad_obj(std::string_view("\xFF\xFEv\0 \0", 6), "it is UTF-16 text");
  expect_bad_obj(after_vertices("l 1 2 3"), "it has no faces");
  expect_bad_obj(after_vertices("f 1 2 2"), "none of its faces has any area");
}

TEST(Obj, RefusesTooManyTriangles) {
  std::string text = after_vertices("f 1 2");
  for (std::size_t i = 0; i <= max_triangles; ++i) text += " 3";
  expect_bad_obj(text, "line 4: a mesh is limited to 1000000 triangles");
}

TEST(Obj, DamagedEitherLoadsOrIsRefused) {
  const auto read_and_check = [](std::string_view text) {
    const Mesh mesh = read_mesh(text);
    EXPECT_TRUE(!mesh.vertices.empty() && mesh.vertices.size() % 3 == 0) << text;
    for (const Mesh::Vertex& vertex : mesh.vertices) {
      EXPECT_TRUE(all_finite(vertex.position) && all_finite(vertex.uv)) << text;
      EXPECT_NEAR(glm::length(to_glm(vertex.normal)), 1, 1e-5) << text;
    }
  };
  const std::string good = after_vertices(
      "v 1 1 1e-1 # a\r\nv .4 .5 0\nvt 0 1\nvn 0 0 1\ns 1\nf 1/1/1 2//1 -3/1\nf 1 2 \\\n4 3 5\nf 1 2 3 4 5 1\n");
  ASSERT_EQ(error_from(read_and_check, good), "");
  for (const std::string& text : mutated_copies(good)) error_from(read_and_check, text);
}

}  // namespace
}  // namespace mote::test
