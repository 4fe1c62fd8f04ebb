// PLY, STL, delimited text and .npy, as the tools that write them do.
#include <algorithm>

#include "import_support.hpp"

namespace mote::test {
namespace {

std::string ply(const std::string& format, const std::string& elements, const std::string& body) {
  return "ply\nformat " + format + " 1.0\n" + elements + "end_header\n" + body;
}

constexpr const char* xyz_properties = "property float x\nproperty float y\nproperty float z\n";

template <class T>
std::string swapped(T value) {
  std::string bytes = packed(value);
  std::ranges::reverse(bytes);
  return bytes;
}

TEST(Ply, TheThreeEncodingsAgree) {
  const std::string elements =
      "element vertex 1\nproperty float x\nproperty double y\nproperty short z\nproperty uchar red\n"
      "property uchar green\nproperty uchar blue\nproperty uchar alpha\n";
  const std::int16_t z = -3;
  for (const std::string& file :
       {ply("ascii", elements, "1.5 2 -3 10 20 30 40"),
        ply("binary_little_endian", elements, packed(1.5F, 2.0, z) + "\x0A\x14\x1E\x28"),
        ply("binary_big_endian", elements, swapped(1.5F) + swapped(2.0) + swapped(z) + "\x0A\x14\x1E\x28")}) {
    const Model model = cloud("a.ply", file);
    EXPECT_THAT(model.positions, ElementsAre(Vec3{1.5F, 2, -3}));
    EXPECT_THAT(model.colors, ElementsAre(Rgba8{10, 20, 30, 40}));
  }
}

TEST(Ply, AConcaveFaceKeepsItsAreaAndWinding) {
  const Mesh mesh = mesh_of(unwrap(decode("a.ply", sample("house.ply"))));
  ASSERT_EQ(mesh.vertices.size(), 9U);
  float area = 0;
  for (std::size_t i = 0; i < 9; i += 3) {
    const auto [a, b, c] =
        std::array{mesh.vertices[i].position, mesh.vertices[i + 1].position, mesh.vertices[i + 2].position};
    const float signed_area = (((b[0] - a[0]) * (c[1] - a[1])) - ((b[1] - a[1]) * (c[0] - a[0]))) / 2;
    EXPECT_GT(signed_area, 0);
    area += signed_area;
  }
  EXPECT_EQ(area, 3);
}

TEST(Ply, AMeshGivesItsVerticesAsPoints) {
  const Model model = cloud("a.ply", sample("house.ply"));
  EXPECT_TRUE(model.indices.empty());
  EXPECT_EQ(model.normals, std::vector(5, Vec3{0, 0, 1}));
  EXPECT_EQ(model.colors.at(4), (Rgba8{40, 50, 60, 255}));
}

TEST(Ply, ReadsWhatSimulateWrites) {
  std::string elements = std::string("element vertex 1\n") + xyz_properties;
  for (const char* name : {"vx", "vy", "vz", "age", "lifetime"}) elements += fmt::format("property float {}\n", name);
  const Model model = cloud("a.ply", ply("binary_little_endian", elements + "property uint id\n",
                                         packed(1.F, 2.F, 3.F, 0.F, 1.F, 0.F, 0.5F, 2.F, 7U)));
  EXPECT_THAT(model.positions, ElementsAre(Vec3{1, 2, 3}));
  EXPECT_TRUE(model.normals.empty() && model.colors.empty());
  for (const char* name : {"color", "tint"}) {
    const std::string table = fmt::format("x,y,z,age,lifetime,{0}.r,{0}.g,{0}.b,{0}.a\n0,0,0,0,1,4,0.2158,0,0.2", name);
    EXPECT_THAT(cloud("a.csv", table).colors, ElementsAre(Rgba8{255, 128, 0, 51}));
  }
}

TEST(Ply, ReadsMeshLabsTextures) {
  const std::string file =
      ply("ascii",
          std::string("comment TextureFile my skin.png\nelement vertex 3\n") + xyz_properties +
              "element face 1\nproperty list uchar int vertex_indices\nproperty list uchar float texcoord\n",
          "0 0 0\n1 0 0\n0 1 0\n3 0 1 2 6 0 0 1 0 0 0.75\n");
  const Model model = unwrap(read_model("fx/a.ply", {{"fx/a.ply", file}, {"fx/my skin.png", red_and_blue_png()}}));
  EXPECT_THAT(model.uvs, ElementsAre(Vec2{0, 1}, Vec2{1, 1}, Vec2{0, 0.25F}));
  EXPECT_EQ(model.textures.at(model.parts.at(0).texture).size.width, 2U);
  EXPECT_EQ(refusal(decode("fx/a.ply", file)), "its texture 'my skin.png': no such file");
}

TEST(Ply, RefusesBrokenFiles) {
  const std::string vertices = std::string("element vertex 2\n") + xyz_properties;
  const auto why = [](const std::string& file) { return refusal(decode("a.ply", file)); };
  EXPECT_EQ(why(ply("ascii", vertices, "1 2 3\n4 five 6\n")), "line 9: 'five' is not a number");
  EXPECT_THAT(why(ply("binary_little_endian", vertices, packed(1.F, 2.F, 3.F))), HasSubstr("cut short"));
  EXPECT_THAT(why(ply("binary_little_endian", std::string("element vertex 99999999999\n") + xyz_properties, "")),
              HasSubstr("cut short"));
  EXPECT_EQ(
      why(ply("ascii", vertices + "element face 1\nproperty list uchar int vertex_indices\n", "1 2 3 4 5 6 3 0 1 2")),
      "a face has vertex 2, and there are only 2");
  EXPECT_EQ(why("ply\nformat ascii 1.0\n"), "its header has no end_header");
}

std::string binary_stl(std::uint32_t count) {
  return "solid" + std::string(75, ' ') + packed(count, Vec3{}, Vec3{}, Vec3{1, 0, 0}, Vec3{0, 2, 0}, std::uint16_t{0});
}

TEST(Stl, BothEncodingsAgreeEvenIfABinaryOneStartsWithSolid) {
  for (const std::string& file : {sample("facet.stl"), binary_stl(1)}) {
    const Model model = unwrap(decode("a.stl", file));
    EXPECT_THAT(model.positions, ElementsAre(Vec3{}, Vec3{1, 0, 0}, Vec3{0, 2, 0}));
    EXPECT_THAT(model.indices, ElementsAre(0, 1, 2));
  }
  EXPECT_EQ(refusal(decode("a.stl", binary_stl(4'000'000'000))), "the file is cut short of its 4000000000 triangles");
}

TEST(Tables, ReadAlikeHoweverTheyAreSaved) {
  for (const char* text : {
           "1.5 2 3 255 0 10\n4 5 6 0 128 0",
           "\xEF\xBB\xBFx,y,z,r,g,b\r\n1.5,2,3,255,0,10\r\n\r\n4,5,6,0,128,0\r\n",
           "//X Y Z R G B\n2\n1.5 2 3 255 0 10\n4 5 6 0 128 0\n",
           "2\n1.5 2 3 -1200 255 0 10\n4 5 6 900 0 128 0\n",
           "Site 4\nBlue;Green;Red;X (m);Y (m);Z (m)\n10;0;255;1,5;2;3\n0;128;0;4;5;6\n",
           "id\t\"x\"\ty\tz\tr\tg\tb\na\t1.5\t2\t3\t1\t0\t0.04\nb\t4\t5\t6\t0\t0.502\t0\n",
           "1.5 2 3 255 0 10\nnan N/A nan 0 0 0\n4 5 6 0 128 0\n",
       }) {
    const Model model = cloud("a.txt", text);
    EXPECT_THAT(model.positions, ElementsAre(Vec3{1.5F, 2, 3}, Vec3{4, 5, 6})) << text;
    EXPECT_THAT(model.colors, ElementsAre(Rgba8{255, 0, 10, 255}, Rgba8{0, 128, 0, 255})) << text;
  }
}

TEST(Tables, TellNormalsFromColours) {
  const Model model = cloud("a.xyz", "0 0 0 0.6 0.8 0 9 8 7\n1 1 1 0 0 -1 1 2 3\n");
  EXPECT_THAT(model.normals, ElementsAre(Vec3{0.6F, 0.8F, 0}, Vec3{0, 0, -1}));
  EXPECT_EQ(model.colors.at(0), (Rgba8{9, 8, 7, 255}));
}

TEST(Tables, NameTheLineThatIsWrong) {
  EXPECT_EQ(refusal(decode("a.xyz", "1 2 3\n\n4 5\n")), "line 3: it has 2 values, and 3 are expected");
  EXPECT_EQ(refusal(decode("a.csv", "x,y\n1,2\n3,four\n")), "line 3: 'four' is not a number");
  EXPECT_EQ(refusal(decode("a.csv", "time,speed\n1,2\n")), "it needs columns named x and y, and has time, speed");
}

TEST(Npy, ReadsAnyOrderAndType) {
  for (const std::string& file : {
           npy("{'descr': '<f4', 'fortran_order': False, 'shape': (2, 3), }", packed(1.F, 2.F, 3.F, 4.F, 5.F, 6.F)),
           npy("{'descr': '<i8', 'fortran_order': True, 'shape': (2, 3), }", packed(1LL, 4LL, 2LL, 5LL, 3LL, 6LL)),
           npy("{'descr': '|u1', 'fortran_order': False, 'shape': (1, 2, 3), }", "\1\2\3\4\5\6"),
           npy("{'descr': [('name', '|S2'), ('z', '>f8'), ('x', '|i1'), ('y', '<f2')], 'fortran_order': False, "
               "'shape': (2,)}",
               "ab" + swapped(3.0) + "\1" + packed(std::uint16_t{0x4000}) + "cd" + swapped(6.0) + "\4" +
                   packed(std::uint16_t{0x4500})),
       })
    EXPECT_THAT(cloud("a.npy", file).positions, ElementsAre(Vec3{1, 2, 3}, Vec3{4, 5, 6})) << file;
}

TEST(Npy, RefusesWhatIsNotPoints) {
  const auto why = [](const char* descr, const char* shape) {
    return refusal(decode(
        "a.npy", npy(fmt::format("{{'descr': '{}', 'fortran_order': False, 'shape': {}}}", descr, shape), "12345678")));
  };
  EXPECT_THAT(why("|O", "(1, 3)"), HasSubstr("Python objects"));
  EXPECT_THAT(why("<f4", "(2,)"), HasSubstr("its shape is (2)"));
  EXPECT_THAT(why("<f4", "(4611686018427387904, 4)"), HasSubstr("cut short"));
}

TEST(Models, SurveyCoordinatesKeepTheirMillimetres) {
  const std::string rows = "500000.001 5400000.002 300\n500000.004 5400000.006 300\n";
  const std::string doubles = packed(500000.001, 5400000.002, 300.0, 500000.004, 5400000.006, 300.0);
  const std::string elements = "element vertex 2\nproperty double x\nproperty double y\nproperty double z\n";
  for (const std::string& file : {rows, ply("ascii", elements, rows), ply("binary_little_endian", elements, doubles),
                                  npy("{'descr': '<f8', 'fortran_order': False, 'shape': (2, 3)}", doubles)}) {
    const Model model = cloud("a", file);
    EXPECT_NEAR(model.origin[0] + model.positions.at(1)[0], 500000.004, 1e-6);
    EXPECT_NEAR(model.origin[1] + model.positions.at(1)[1], 5400000.006, 1e-6);
  }
  std::string misses;
  for (int i = 0; i < 2000; ++i) misses += "0 0 0\n";
  const Model model = cloud("a", misses + rows);
  EXPECT_EQ(model.origin[0] + model.positions.front()[0], 0);
  EXPECT_NEAR(model.origin[0] + model.positions.back()[0], 500000.004, 1e-6);
}

TEST(Models, AreKnownByTheirContentAndOtherFormatsAreNamed) {
  EXPECT_EQ(unwrap(decode("a.obj", sample("house.ply"))).indices.size(), 9U);
  EXPECT_EQ(unwrap(decode("a.ply", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n")).indices.size(), 3U);
  EXPECT_EQ(
      refusal(decode("a.las", "LASF" + std::string(200, '\0'))),
      "it is a LAS or LAZ point cloud; mote reads models as glTF, GLB, OBJ, PLY, STL, XYZ, CSV, PTS and .npy, and "
      "natively as FBX");
  EXPECT_EQ(refusal(decode("a.ply", "")), "the file is empty");
  EXPECT_THAT(refusal(decode("a.dae", "<?xml version='1.0'?>")), HasSubstr("it is a COLLADA model; mote reads"));
  EXPECT_THAT(refusal(decode("a.glb", "version https://git-lfs.github.com/spec/v1\n")), HasSubstr("Git LFS pointer"));
}

}  // namespace
}  // namespace mote::test
