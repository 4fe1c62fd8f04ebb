// Fuzzing: a mutated file is either refused with a message, or gives what the library can take or refuse in its turn.
// CI runs this under sanitizers. MOTE_FUZZ_ROUNDS multiplies the work.
#include <libdeflate.h>

#include <random>

#include "asset/fga.hpp"
#include "base/failure.hpp"
#include "common/image.hpp"
#include "import_support.hpp"
#include "platform/environment.hpp"

namespace mote::test {
namespace {

/// Takes numbers straight from the generator, since distributions differ between standard libraries.
std::string mutated(std::string bytes, std::mt19937& random) {
  static const std::vector<std::string> numbers{"0",   "1",    "2",     "3",   "4",          "-1",   "0.5",     "5121",
                                                "255", "1e38", "1e300", "nan", "4294967295", "null", "1000000", "[]"};
  for (std::size_t edits = 1 + (random() % 3); edits > 0 && !bytes.empty(); --edits) {
    const std::size_t at = random() % bytes.size();
    const std::size_t digit = std::min(bytes.find_first_of("0123456789", at), bytes.size());
    const std::size_t other = random() % bytes.size();
    const std::size_t choice = random();
    switch (random() % 10) {
    case 0:
      bytes.resize(at);
      break;
    case 1:
      bytes.erase(at, 1 + (choice % 8));
      break;
    case 2:
      bytes.insert(at, bytes.substr(other, choice % 24));
      break;
    case 3:
    case 4:
      bytes[at] = static_cast<char>(choice);
      break;
    default:
      bytes.replace(digit, bytes.find_first_not_of("0123456789.", digit) - digit, numbers[choice % numbers.size()]);
    }
  }
  return bytes;
}

/// `read` says whether it accepted the file. Some mutations must be accepted and some refused, or little was tried.
template <class Read>
void fuzz(const std::string& good, int count, const Read& read) {
  ASSERT_TRUE(read(good));
  const std::string rounds = platform::get_env("MOTE_FUZZ_ROUNDS");
  count *= rounds.empty() ? 1 : std::stoi(rounds);
  std::mt19937 random(good.size());
  int accepted = 0;
  for (int i = 0; i < count; ++i) accepted += read(mutated(good, random)) ? 1 : 0;
  EXPECT_GT(accepted, 0);
  EXPECT_LT(accepted, count);
}

bool takes_model(const std::string& name, const std::string& bytes, ModelUse use) {
  const Result<Model> model = decode(name, bytes, use);
  EXPECT_NE(refusal(model), "");
  return model && attempt([&] {
           glm::dvec3 origin(0);
           if (use == ModelUse::points) point_cloud_of(*model, origin);
           if (use == ModelUse::mesh) mesh_of(*model);
         });
}

void fuzz_model(const std::string& name, const std::string& good, int count = 1000) {
  fuzz(good, count, [&](const std::string& bytes) {
    takes_model(name, bytes, ModelUse::mesh);
    return takes_model(name, bytes, ModelUse::points);
  });
}

bool takes_image(const std::string& bytes) {
  // A copy with nothing after it, so that the sanitizer sees any read past the end.
  const std::vector<char> exact(bytes.begin(), bytes.end());
  const Result<Image> image = app::decode_image({exact.data(), exact.size()}, 256);
  EXPECT_NE(refusal(image), "");
  EXPECT_TRUE(!image || image->rgba.size() == std::size_t{4} * image->size.width * image->size.height);
  return static_cast<bool>(image);
}

TEST(FuzzReaders, Ply) {
  fuzz_model("a.ply", sample("house.ply"));
  const std::string header =
      "ply\nformat binary_little_endian 1.0\nelement vertex 3\nproperty float x\nproperty float y\nproperty uchar r\n"
      "property uchar g\nproperty uchar b\nelement face 1\nproperty list uchar int vertex_indices\n"
      "property list uchar float texcoord\nproperty int texnumber\nend_header\n";
  fuzz_model("a.ply", header + packed(0.F, 0.F) + "abc" + packed(1.F, 0.F) + "def" + packed(0.F, 1.F) + "ghi\3" +
                          packed(0, 1, 2) + "\6" + packed(0.F, 0.F, 1.F, 0.F, 0.F, 1.F, 0));
}

TEST(FuzzReaders, Stl) {
  fuzz_model("a.stl", sample("facet.stl"));
  fuzz_model("a.stl", std::string(80, 'h') + packed(1, Vec3{}, Vec3{}, Vec3{1, 0, 0}, Vec3{0, 2, 0}, std::uint16_t{0}));
}

TEST(FuzzReaders, Tables) {
  fuzz_model("a.csv", "# a\n\"x\";y;z;red;green;blue;nx;ny;nz\r\n1,5;2;3;4;5;6;0;0;1\r\n7;8;9;10;11;12;;;\r\n");
  fuzz_model("a.pts", "2\n500000.1 2 3 -40 5 6 7\n500001 9 10 11 12 13 14\n1\n1 2 3 4 5 6 7\n");
}

TEST(FuzzReaders, Npy) {
  fuzz_model("a.npy", npy("{'descr': '<f2', 'fortran_order': True, 'shape': (4, 6), }", std::string(48, '8')));
  fuzz_model("a.npy",
             npy("{'descr': [('pos', '>i2', (3,)), ('', '|V2'), ('rgb', '|u1', (3,))], 'fortran_order': False, "
                 "'shape': (4,)}",
                 std::string(44, '8')));
}

TEST(FuzzReaders, Obj) {
  fuzz_model("a.obj",
             "v 0 0 0 1 0 0\nv 2 0 0 0 1 0\nv 1 1 0\nv 1 3 0 0 0 1\nvt 0 1\nvn 0 0 1\ns 1\nf 1/1/1 3//1 2 -1/1\n");
}

TEST(FuzzReaders, Gltf) {
  Gltf gltf;
  gltf.skin();
  gltf.texture({{"bufferView", gltf.view(red_and_blue_png())}});
  gltf.primitive()["indices"] = gltf.accessor<std::uint8_t>("SCALAR", 3, Gltf::uint8, {0, 1, 2});
  gltf.primitive()["mode"] = 4;
  gltf.primitive()["targets"][0]["POSITION"] = 0;
  gltf.attribute("COLOR_0") = 0;
  gltf.attribute("NORMAL") = 0;
  gltf.root["nodes"][2].update({{"mesh", 0}, {"weights", {1}}, {"matrix", identity}});
  gltf.root["accessors"][0]["sparse"] = {{"count", 1},
                                         {"indices", {{"bufferView", gltf.view("\2")}, {"componentType", Gltf::uint8}}},
                                         {"values", {{"bufferView", gltf.view(packed(Vec3{0, 2, 0}))}}}};
  const auto takes = [](const std::string& glb) {
    takes_model("a.glb", glb, ModelUse::points);
    const Result<Model> model = decode("a.glb", glb);
    return model &&
           attempt([&] { skin_of(*model, model->animations.empty() ? Model::Animation() : model->animations[0]); });
  };
  fuzz(gltf.root.dump(), 500, [&](const std::string& text) { return takes(gltf.glb(text)); });
  fuzz(gltf.glb(), 200, takes);
}

TEST(FuzzReaders, Fga) {
  fuzz("2,1,1, -1,-1,-1, 1,1,1, 0.5,0,1,\n2,3,4,", 1000,
       [](const std::string& text) { return static_cast<bool>(attempt([&] { read_fga(text); })); });
}

TEST(FuzzReaders, PngWithItsChecksumsMended) {
  fuzz(red_and_blue_png(), 1000, [](std::string bytes) {
    for (std::size_t at = 8; at + 12 <= bytes.size();) {
      const std::size_t end = at + 8 + static_cast<unsigned char>(bytes[at + 3]);
      if (end + 4 > bytes.size()) break;
      const std::uint32_t crc = libdeflate_crc32(0, &bytes[at + 4], end - at - 4);
      for (std::size_t i = 0; i < 4; ++i) bytes[end + i] = static_cast<char>(crc >> (24 - (8 * i)));
      at = end + 4;
    }
    return takes_image(bytes);
  });
}

TEST(FuzzReaders, JpegAndWebp) {
  fuzz(sample("flat.jpg"), 1000, takes_image);
  fuzz(sample("two.webp"), 1000, takes_image);
}

}  // namespace
}  // namespace mote::test
