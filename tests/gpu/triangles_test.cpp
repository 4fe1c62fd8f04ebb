// Meshes and sheets on the compute rasteriser, against the hardware's.
#include <random>

#include "support/canvas.hpp"

namespace mote::test {
namespace {

struct ComputeTriangles : GpuTest {
  HdrImage draw(DrawMode mode, std::uint32_t samples, const Camera& camera = {}) {
    const Canvas canvas(gpu, {.size = {120, 90}, .has_depth = true, .samples = samples});
    return canvas.draw(*this, canvas.view(mode, camera));
  }
};

TEST_F(ComputeTriangles, BothRasterisersAgreeFromAnyCamera) {
  const auto meshes = [](std::string_view keys) {
    return burst(8, "spawn = [{ type = 'sphere', radius = 2 }]",
                 fmt::format("type = 'mesh'\nrotation = {{ min = 0, max = 360, per_channel = true }}\n"
                             "color = {{ min = 0.2, max = 1, per_channel = true }}\n{}",
                             keys));
  };
  play(meshes("mesh = 'box'") + meshes("mesh = 'cone'\nmaterial = { type = 'fresnel' }") +
       meshes("mesh = 'torus'\nblend = 'alpha'\nopacity = 0.5") + meshes("mesh = 'quad'\nblend = 'add'") +
       burst(30, "spawn = [{ type = 'sphere', radius = 2 }]", "blend = 'alpha'\nsize = 0.7\nopacity = 0.5"));
  std::mt19937 random(5);  // NOLINT(bugprone-random-generator-seed)
  std::uniform_real_distribution<float> coordinate(-3, 3);
  for (int n = 0; n < 8; ++n) {
    // Many of these are among the meshes, which the near plane then cuts.
    const Camera camera{.type = n % 4 == 3 ? Camera::Type::orthographic : Camera::Type::perspective,
                        .eye = {coordinate(random), coordinate(random), coordinate(random)}};
    const std::uint32_t samples = n % 2 == 0 ? 1 : 4;
    const HdrImage by_compute = draw(DrawMode::compute, samples, camera);
    ASSERT_GT(by_compute.total().r, 500) << n;
    EXPECT_GT(psnr(by_compute, draw(DrawMode::raster, samples, camera)), 35) << n;
    EXPECT_TRUE(draw(DrawMode::compute, samples, camera) == by_compute) << n;
  }
}

TEST_F(ComputeTriangles, AMeshRoundTheCameraCoversEachSampleExactlyOnce) {
  std::mt19937 random(7);  // NOLINT(bugprone-random-generator-seed)
  std::uniform_real_distribution<float> coordinate(-3, 3);
  for (const std::string_view mesh : {"sphere", "box"}) {
    play(burst(1, "", fmt::format("type = 'mesh'\nmesh = '{}'\nsize = 12\nblend = 'add'\nlit = false", mesh)));
    for (std::uint32_t n = 0; n < 10; ++n) {
      const Camera camera{.eye = {coordinate(random), coordinate(random), coordinate(random)}, .fov = 100};
      const HdrImage image = draw(DrawMode::compute, n % 2 == 0 ? 1 : 4, camera);
      EXPECT_EQ(std::ranges::count(image.pixels, dvec3(1)), image.pixels.size()) << mesh << n;
    }
    engine.destroy(latest);
  }
}

TEST_F(ComputeTriangles, CullingBackFacesNeverShows) {
  constexpr std::string_view corners = "v 1 1 1\nv 1 -1 -1\nv -1 1 -1\nv -1 -1 1\n";
  texts["closed.obj"] = fmt::format("{}f 1 2 3\nf 1 4 2\nf 1 3 4\nf 2 4 3", corners);
  texts["open.obj"] = fmt::format("{}f 1 2 3\nf 1 4 2\nf 1 3 4", corners);
  texts["inverted.obj"] = fmt::format("{}f 3 2 1\nf 2 4 1\nf 4 3 1\nf 3 4 2", corners);
  for (const std::string_view mesh :
       {"file = 'closed.obj'", "file = 'open.obj'", "file = 'inverted.obj'", "mesh = 'box'"}) {
    // A material could cut holes, and so turns culling off. The camera is among them.
    const auto image_with = [&](std::string_view material) {
      play(burst(60, "spawn = [{ type = 'box', size = [6, 6, 11] }]",
                 fmt::format("type = 'mesh'\n{}\nscale = {{ min = -1, max = 1, per_channel = true }}\n"
                             "rotation = {{ min = 0, max = 360, per_channel = true }}\n{}",
                             mesh, material)));
      HdrImage image = draw(DrawMode::compute, 1);
      engine.destroy(latest);
      return image;
    };
    const HdrImage culled = image_with("");
    ASSERT_GT(culled.total().r, 500) << mesh;
    EXPECT_GT(psnr(culled, image_with("material = { type = 'set', color = 'surface.color' }")), 45) << mesh;
  }
}

TEST_F(ComputeTriangles, ADrawPastOneListIsDrawnWhole) {
  // A sphere has over 9,000 triangles, and a list has room for under three million.
  for (const std::string_view blend : {"opaque", "add"}) {
    play(burst(400, "position = 'vec2f(f32(p.id % 20), f32(p.id / 20)) * 4 + 4'",
               fmt::format("type = 'mesh'\nmesh = 'sphere'\nsize = 3\nlit = false\nblend = '{}'", blend)));
    const HdrImage image = draw(DrawMode::compute, 1, pixel_camera);
    // Each covers the four pixels round its centre, with both its sides.
    EXPECT_EQ(image.total().r, blend == "add" ? 3200 : 1600);
    engine.destroy(latest);
  }
}

}  // namespace
}  // namespace mote::test
