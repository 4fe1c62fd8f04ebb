// The compute rasteriser's paths against each other and against the hardware, its precision, and its limits.
#include "support/stage_fixture.hpp"

namespace mote::test {
namespace {

constexpr std::string_view in_a_ball = "spawn = [{ type = 'sphere', radius = 1.5 }, { type = 'radial_velocity' }]";
constexpr std::string_view over_the_canvas = "position = { min = [-4, -4, -9], max = [68, 68, 9] }";

struct Rasterisers : StageTest {
  Rasterisers() {
    Image& image = images["a.png"] = solid_image({16, 16}, {255, 255, 255, 255});
    for (std::size_t i = 0; i < image.rgba.size(); i += 7) image.rgba[i] = 60;
    texts["a.obj"] = "v 1 1 1\nv 1 -1 -1\nv -1 1 -1\nv -1 -1 1\nf 1 2 3\nf 1 4 2\nf 1 3 4\nf 2 4 3";
  }

  HdrImage draw(DrawMode mode = DrawMode::automatic, const CanvasDesc& desc = {}) {
    return Canvas(gpu, desc).draw(*this, mode);
  }

  HdrImage draw_alone(const std::string& effect, DrawMode mode = DrawMode::automatic, const CanvasDesc& desc = {}) {
    const EffectId id = load(effect);
    spawn(id);
    frame(0);
    HdrImage image = draw(mode, desc);
    engine.unload(id);
    return image;
  }

  DrawStats stats() {
    Pending<DrawStats> pending;
    submit([&](WGPUCommandEncoder encoder) { pending = engine.read_draw_stats(encoder); });
    return gpu.await(pending);
  }
};

TEST_F(Rasterisers, TheyAgreeOnEveryKindTogetherAndRepeatToTheBit) {
  std::string effect;
  for (const char* draw :
       {"stretch = 0.2\nsize = 0.03", "type = 'point'", "type = 'ribbon'\nblend = 'alpha'\nsize = 0.02\nlit = true",
        "blend = 'alpha'\nlit = true\nsize = 0.5\nsoftness = 0.3\ntexture = 'a.png'\nframes = [2, 2]\nspin = 90",
        "blend = 'premultiplied'\nsize = 0.3\nnormal = 'p.velocity'\nshape = 'disc'"}) {
    effect += burst(40, in_a_ball,
                    fmt::format("{}\nopacity = 0.4\ncolor = {{ min = 0, max = 1, per_channel = true }}", draw));
  }
  effect += burst(10, in_a_ball, "blend = 'opaque'\nsize = 0.4\naxis = 'p.velocity'\ncolor = 0.3");
  effect += burst(5, in_a_ball, "type = 'mesh'\nfile = 'a.obj'\nsize = 0.2\ncolor = 0.3");
  play(effect);
  run(0.3);
  scene.camera = {};
  scene.solids = {{.type = Solid::Type::sphere, .radius = 0.6F}};
  const Canvas canvas(gpu, {.size = {200, 120}});
  const auto staged = [&](DrawMode mode) {
    StageFrame stage_frame = canvas.stage_frame();
    stage_frame.mode = mode;
    render(stage_frame);
    return canvas.read();
  };
  const HdrImage by_compute = staged(DrawMode::compute);
  ASSERT_GT(by_compute.total().r, 300);
  EXPECT_GT(psnr(by_compute, staged(DrawMode::raster)), 40);
  EXPECT_TRUE(staged(DrawMode::automatic) == by_compute);
}

TEST_F(Rasterisers, ADecalInThePlaneOfTheGroundIsWhole) {
  play(burst(1, "", "blend = 'alpha'\nshape = 'square'\nnormal = [0, 1, 0]\nsize = 50\ncolor = [1, 0, 0]"));
  scene.camera = {.eye = {0, 3, 2}};
  scene.solids = {{.type = Solid::Type::plane}};
  const Canvas canvas(gpu);
  for (const DrawMode mode : all_modes) {
    StageFrame stage_frame = canvas.stage_frame();
    stage_frame.mode = mode;
    render(stage_frame);
    EXPECT_TRUE(near_f16(canvas.read().total(), {64 * 64, 0, 0})) << name_of(mode);
  }
}

TEST_F(Rasterisers, TheyAgreeOnALiquid) {
  play(burst(300, "position = { min = [12, 12, -9], max = [52, 52, 9] }",
             "type = 'liquid'\nsize = 9\ncolor = [0.1, 0.4, 0.8]"));
  Canvas canvas(gpu, {.has_depth = true});
  canvas.fill_depth({.width = 20, .height = 64}, 0.4F);
  const HdrImage by_hardware = canvas.draw(*this, DrawMode::raster);
  ASSERT_GT(by_hardware.total().b, 300);
  EXPECT_GT(psnr(canvas.draw(*this, DrawMode::compute), by_hardware), 40);
}

TEST_F(Rasterisers, AvoidingIdleWorkgroupsGivesTheSameImage) {
  EngineDesc desc = gpu.engine_desc();
  desc.avoids_idle_workgroups = true;
  Host other(gpu, desc);
  const std::string effect = burst(9000, over_the_canvas, "blend = 'alpha'\nsize = 3\ncolor = { min = 0, max = 1 }");
  other.play(effect);
  const HdrImage expected = draw_alone(effect);
  ASSERT_GT(expected.total().r, 1000);
  EXPECT_LT(largest_difference(Canvas(gpu).draw(other, DrawMode::automatic), expected), 2 * half_precision);
}

TEST_F(Rasterisers, FaintAlphaAddsUpToItsClosedForm) {
  const double expected = 1 - std::pow(0.999, 5000);
  const std::string_view faint = "blend = 'alpha'\nshape = 'square'\nsize = 8\nopacity = 0.001";
  EXPECT_NEAR(draw_alone(burst(5000, "position = [32, 32]", faint)).at(32, 32).r, expected, 1e-3);
  const std::string_view pairs = "position = ['20 + 24 * f32(p.id % 2u)', 32]";
  EXPECT_NEAR(
      draw_alone(burst(10'000, pairs, fmt::format("type = 'ribbon'\nstrand = 'p.id / 2u'\n{}", faint))).at(32, 32).r,
      expected, 1e-3);
}

TEST_F(Rasterisers, WideSpritesAndRibbonsLoseNoLight) {
  EXPECT_TRUE(near_f16(
      draw_alone(burst(20'000, "position = [32, 32]", "shape = 'square'\nsize = 40\ncolor = 0.05")).at(32, 32).r,
      1000));
  const std::string ribbons = burst(20'000, "position = ['20 + 24 * f32(p.id % 2u)', 32]",
                                    "type = 'ribbon'\nstrand = 'p.id / 2u'\nshape = 'square'\nsize = 8\ncolor = 0.05");
  EXPECT_TRUE(near_f16(draw_alone(ribbons).at(32, 32).r, 500));
  EXPECT_NEAR(stats().overdraw, 20'000, 2000);
  EXPECT_EQ(stats().overdraw, 0);
}

TEST_F(Rasterisers, DenseAdditiveSpritesLookTheSameSortedOrNot) {
  // Some are too wide, too bright or too faint to be splats.
  const std::string dense = burst(300'000, over_the_canvas, R"toml(
    texture = "a.png"
    rotation = "select(360 * random(), 0.0, p.id % 4u == 0u)"
    aspect = { min = 0.2, max = 1 }
    size = "select(1 + 3 * random(), 5 + 20 * random(), p.id % 50u == 0u)"
    opacity = "select(select(0.1, 1e-6, p.id % 7u == 0u), 40.0, p.id % 999u == 0u)")toml");
  Canvas canvas(gpu, {.size = {63, 61}, .has_depth = true});
  canvas.fill_depth({.width = 30, .height = 61}, 0.5F);
  play(dense);
  const HdrImage unsorted = canvas.draw(*this, DrawMode::compute);
  EXPECT_TRUE(canvas.draw(*this, DrawMode::compute) == unsorted);
  play(burst(1, "position = [-99, 0]", "blend = 'alpha'"));
  const HdrImage sorted = canvas.draw(*this, DrawMode::compute);
  ASSERT_GT(sorted.at(40, 30).r, 10);
  for (std::size_t i = 0; i < sorted.pixels.size(); ++i)
    ASSERT_TRUE(near_f16(unsorted.pixels[i], sorted.pixels[i])) << i;
}

TEST_F(Rasterisers, TheSumsOfSplatsCarryPastOneWord) {
  images["white.png"] = solid_image({2, 2}, {255, 255, 255, 255});
  const HdrImage image = draw_alone(burst(
      300'000, "position = [32, 32]", "texture = 'white.png'\nshape = 'square'\nsize = 2\ncolor = [0.1, 0.001, 0]"));
  EXPECT_TRUE(near_f16(image.at(32, 32), {30'000, 300, 0}));
  EXPECT_TRUE(near_f16(image.total(), {120'000, 1200, 0}));
  EXPECT_EQ(stats().overdraw, 300'000) << "only splats are counted exactly";
}

TEST_F(Rasterisers, DenseOpaquePointsShowTheNearestOfEachPixel) {
  play(burst(40'000, over_the_canvas, "type = 'point'\nblend = 'opaque'\ncolor = ['p.position.z + 10', 0, 0]"));
  HdrImage expected({64, 64});
  for (const Particle& p : particles()) {
    if (p.position.x < 0 || p.position.y < 0 || p.position.x >= 64 || p.position.y >= 64) continue;
    double& red = expected.at(static_cast<std::uint32_t>(p.position.x), static_cast<std::uint32_t>(p.position.y)).r;
    red = std::max(red, p.position.z + 10);
  }
  for (const DrawMode mode : all_modes) EXPECT_LT(largest_difference(draw(mode, {.has_depth = true}), expected), 0.02);
}

TEST_F(Rasterisers, MemoryDoesNotGrowWithTheDraws) {
  const EffectId first = load(burst(1, "", "blend = 'alpha'"));
  std::vector<EffectId> others;
  while (others.size() < 20)
    others.push_back(load(burst(1, "", others.size() % 2 == 0 ? "blend = 'alpha'" : "size = 1")));
  const auto drawing_bytes = [&] {
    frame(0);
    const std::uint64_t before = engine.memory().total;
    draw(DrawMode::automatic, {.size = {512, 512}});
    return engine.memory().total - before;
  };
  constexpr std::uint64_t layer_bytes = std::uint64_t{512} * 512 * 8;
  // Enough particles for the scratch space that is sized by their count to have reached its limit.
  play(burst(3000, "position = [-99, 0]", "blend = 'alpha'"));
  spawn(first);
  EXPECT_GT(drawing_bytes(), layer_bytes);
  for (const EffectId effect : others) spawn(effect);
  EXPECT_LT(drawing_bytes(), layer_bytes);
}

TEST_F(Rasterisers, AnImageOf8KFitsInTheDefaultLimits) {
  const std::string_view corner = "position = [7679.5, 4319.5]";
  play(burst(1, corner, "type = 'point'\ncolor = [0.4, 0, 0]") +
       burst(1, corner, "shape = 'square'\nsize = 900\ncolor = [0, 0.2, 0]"));
  const Canvas canvas(gpu, {.size = {7680, 4320}, .format = WGPUTextureFormat_RGBA8Unorm});
  submit([&](WGPUCommandEncoder encoder) {
    canvas.record(encoder, engine, unwrap(engine.prepare(encoder, canvas.view(DrawMode::automatic))));
  });
  const std::vector<std::uint8_t> bytes = canvas.read_bytes();
  EXPECT_EQ(std::vector(bytes.end() - 8, bytes.end()), std::vector<std::uint8_t>({0, 51, 0, 0, 102, 51, 0, 0}));
}

TEST_F(Rasterisers, OpaqueAndAdditiveDrawsPastOneListAreDrawnWhole) {
  const auto card = [](int x, int z, std::string_view keys) {
    return burst(1, fmt::format("capacity = 4_500_000\nposition = [{}, 32, {}]", x, z),
                 fmt::format("shape = 'square'\nsize = 20\n{}", keys));
  };
  play(card(20, 1, "blend = 'opaque'\ncolor = [1, 0, 0]") + card(30, 0, "blend = 'opaque'\ncolor = [0, 1, 0]") +
       card(25, 5, "color = [0, 0, 1]") + card(45, -5, "color = [0, 0, 2]"));
  const Canvas canvas(gpu, {.has_depth = true});
  const HdrImage image = canvas.draw(*this, DrawMode::compute);
  EXPECT_TRUE(near_f16(image.at(25, 32), {1, 0, 1}));
  EXPECT_TRUE(near_f16(image.at(37, 32), {0, 1, 0}));
  EXPECT_TRUE(near_f16(image.at(45, 32), {0, 0, 2}));
  const std::vector<float> depth = canvas.read_depth();
  EXPECT_LT(depth.at((32 * 64) + 25), 0.5F);
  EXPECT_EQ(depth.at((32 * 64) + 37), 0.5F);
}

TEST_F(Rasterisers, EightMillionAreSortedWholeAndMoreAreThinnedAndReported) {
  const auto haze = [](std::uint32_t count) {
    return burst(count,
                 "position = { min = [0, 0, -9], max = [64, 64, 9] }\ncapacity = " + std::to_string(count + 1'000'000),
                 "type = 'point'\nblend = 'alpha'\nopacity = 0.0005");
  };
  const auto expect_coverage = [&](double count) {
    EXPECT_NEAR(draw().total().r / 4096, 1 - std::exp(-0.0005 * count / 4096), 0.002);
  };
  play(haze(8'000'000));
  expect_coverage(8e6);
  EXPECT_EQ(stats().dropped_fraction, 0);
  play(haze(1'000'000));
  expect_coverage(9e6);
  EXPECT_NEAR(stats().dropped_fraction, 0.11, 0.02);
}

}  // namespace
}  // namespace mote::test
