// From HDR to the screen: tone mapping, bloom and scaling.
#include <algorithm>
#include <cmath>

#include "support/stage_fixture.hpp"

namespace mote::test {
namespace {

constexpr double one_255th = 1.0 / 255;

/// A row of 64 pixels, each an eighth of a stop brighter than the last, shown in bytes.
struct Tonemaps : StageTest {
  static double light_at(std::uint32_t x) { return std::exp2((x - 48.0) / 8); }

  HdrImage show_ramp(Tonemap tonemap, WGPUTextureFormat format = WGPUTextureFormat_RGBA8Unorm) {
    scene.tonemap = tonemap;
    return show(0, {.size = {64, 1}, .format = format});
  }

  InstanceId ramp = play(burst(64, "position = ['f32(p.id) + 0.5', 0.5]",
                               "type = 'point'\ncolor = 'vec3f(1, 0.25, 0) * exp2((f32(p.id) - 48) / 8)'"));
};

TEST_F(Tonemaps, RawWritesTheNumbersAndClampEncodesThem) {
  scene.background = {0, 0, 0.1F};
  scene.exposure = 2;
  for (const WGPUTextureFormat format : {WGPUTextureFormat_RGBA8Unorm, WGPUTextureFormat_RGBA8UnormSrgb}) {
    const HdrImage raw = show_ramp(Tonemap::raw, format);
    const HdrImage clamped = show_ramp(Tonemap::clamp, format);
    for (std::uint32_t x = 0; x < 64; ++x) {
      const dvec3 linear = glm::min(dvec3(2 * light_at(x), light_at(x) / 2, 0.2), 1.0);
      const dvec3 encoded(srgb_from_linear(linear.r), srgb_from_linear(linear.g), srgb_from_linear(linear.b));
      EXPECT_TRUE(near(raw.at(x, 0), linear, 1.1 * one_255th)) << x;
      EXPECT_TRUE(near(clamped.at(x, 0), encoded, 1.1 * one_255th)) << x;
    }
  }
}

TEST_F(Tonemaps, FilmicRisesSteadilyAndRollsOffTowardsWhite) {
  const HdrImage image = show_ramp(Tonemap::filmic);
  for (std::uint32_t x = 1; x < 64; ++x) EXPECT_GE(image.at(x, 0).r, image.at(x - 1, 0).r) << x;
  EXPECT_NEAR(image.at(28, 0).r, srgb_from_linear(light_at(28)), 0.05);
  EXPECT_LT(image.at(48, 0).r, image.at(56, 0).r);
  EXPECT_LT(image.at(56, 0).r, 1);
  scene.exposure = 1000;
  EXPECT_TRUE(near(show_ramp(Tonemap::filmic).at(63, 0), dvec3(1), one_255th));
  scene.exposure = 0;
  EXPECT_TRUE(near(show_ramp(Tonemap::filmic).total(), dvec3(0), 0));
}

using Present = StageTest;

TEST_F(Present, ABackgroundIsTheColourTypedAndASolidOfThatColourShowsNoHorizon) {
  scene.camera = {.eye = {0, 1, 5}};
  scene.light = {.color = {0, 0, 0}, .ambient = {1, 1, 1}};
  for (const Tonemap tonemap : {Tonemap::filmic, Tonemap::clamp, Tonemap::raw}) {
    for (const dvec3& typed : {dvec3(255), dvec3(128), dvec3(5, 7, 13), dvec3(47, 102, 184), dvec3(255, 0, 0)}) {
      for (int i = 0; i < 3; ++i) {
        scene.background.at(i) =
            static_cast<float>(tonemap == Tonemap::raw ? typed[i] * one_255th : linear_from_srgb(typed[i] * one_255th));
      }
      scene.tonemap = tonemap;
      scene.solids = {{.type = Solid::Type::plane, .color = scene.background}};
      for (const dvec3& pixel : show(0, {.size = {1, 32}, .format = WGPUTextureFormat_RGBA8Unorm}).pixels)
        ASSERT_TRUE(near(pixel / one_255th, typed, 0.01));
    }
  }
}

TEST_F(Present, FilmicMistLightensALightBackgroundAndIsLostInItsOwnColour) {
  play("params.mist = [1, 1, 1]" +
       burst(1, "position = [32, 32]", "size = 60\nblend = 'alpha'\ncolor = 'params.mist'"));
  scene.tonemap = Tonemap::filmic;
  scene.background = {0.75F, 0.78F, 0.81F};
  const HdrImage white = show(0, {.format = WGPUTextureFormat_RGBA8Unorm});
  for (std::uint32_t x = 1; x < 32; ++x) EXPECT_GE(white.at(x, 32).g, white.at(x - 1, 32).g) << x;
  EXPECT_GT(white.at(32, 32).g, white.at(0, 0).g);
  set("mist", {0.75F, 0.78F, 0.81F});
  for (const dvec3& pixel : show(0, {.format = WGPUTextureFormat_RGBA8Unorm}).pixels)
    ASSERT_TRUE(near(pixel, white.at(0, 0), 1.01 * one_255th));
}

TEST_F(Present, FilmicParticlesCoverABackgroundWithoutTakingItsTint) {
  play(burst(1, "position = [8, 8]", "type = 'point'\nblend = 'alpha'") +
       burst(1, "position = [9, 8]", "type = 'point'\nblend = 'alpha'\ncolor = [0, 0, 0, 0.5]") +
       burst(1, "position = [10, 8]", "type = 'point'\ncolor = [0.5, 0, 0]"));
  scene.tonemap = Tonemap::filmic;
  const HdrImage on_black = show(0, {.format = WGPUTextureFormat_RGBA8Unorm});
  scene.background = {0, 0, 1};
  const HdrImage on_blue = show(0, {.format = WGPUTextureFormat_RGBA8Unorm});
  EXPECT_TRUE(near(on_blue.at(8, 8), dvec3(on_blue.at(8, 8).r), 0));
  EXPECT_TRUE(near(on_blue.at(9, 8), {0, 0, srgb_from_linear(0.5)}, one_255th));
  EXPECT_TRUE(near(on_blue.at(10, 8), {on_black.at(10, 8).r, on_black.at(10, 8).g, 1}, 0));
}

TEST_F(Present, UnderRawAStagedEffectsHexColoursAndTexturesArriveAsWritten) {
  const std::string text = "view = { tonemap = 'raw', camera = { type = 'pixels' }, background = '#000020' }" +
                           burst(1, "position = [8, 8]", "type = 'point'\ncolor = '#804000'") +
                           burst(1, "position = [32, 32]", "size = 8\ntexture = 'a.png'");
  const auto read_image = [](const std::string&) { return Result(solid_image({4, 4}, {0x40, 0x80, 0, 255})); };
  const EffectId effect = unwrap(engine.load({.text = text, .read_image = read_image, .staged = true}));
  spawn(effect);
  scene = engine.info(effect)->scene;
  const HdrImage image = show(0, {.format = WGPUTextureFormat_RGBA8Unorm});
  EXPECT_TRUE(near(image.at(8, 8) / one_255th, {0x80, 0x40, 0x20}, 0.01));
  EXPECT_TRUE(near(image.at(32, 32) / one_255th, {0x40, 0x80, 0x20}, 0.01));
}

dvec3 sample_bilinear(const HdrImage& image, double u, double v) {
  const double x = std::clamp((u * image.size.width) - 0.5, 0.0, image.size.width - 1.0);
  const double y = std::clamp((v * image.size.height) - 0.5, 0.0, image.size.height - 1.0);
  const auto row = [&](double whole_y) {
    const auto at = [&](double whole_x) {
      return image.at(static_cast<std::uint32_t>(whole_x), static_cast<std::uint32_t>(whole_y));
    };
    return glm::mix(at(std::floor(x)), at(std::ceil(x)), x - std::floor(x));
  };
  return glm::mix(row(std::floor(y)), row(std::ceil(y)), y - std::floor(y));
}

TEST_F(Present, ATargetOfAnotherSizeIsFilledBilinearly) {
  play(burst(1024, "position = [16, 16]\nspawn = [{ type = 'grid', counts = [32, 32] }]",
             "type = 'point'\ncolor = { min = 0, max = 1, per_channel = true }"));
  const HdrImage original = show(0, {.size = {32, 32}});
  ASSERT_GT(original.total().r, 400);
  for (const Size size : {Size{64, 64}, Size{16, 16}, Size{75, 23}}) {
    const Canvas canvas(gpu, {.size = size});
    StageFrame scaled = canvas.stage_frame();
    scaled.size = original.size;
    render(scaled);
    HdrImage expected(size);
    for (std::uint32_t y = 0; y < size.height; ++y) {
      for (std::uint32_t x = 0; x < size.width; ++x) {
        expected.at(x, y) = sample_bilinear(original, (x + 0.5) / size.width, (y + 0.5) / size.height);
      }
    }
    EXPECT_LT(largest_difference(canvas.read(), expected), 0.02) << size.width;
  }
}

TEST_F(Present, AWindowCanBeMinimisedAndResized) {
  play(burst(1, "position = [0.5, 0.5]", "type = 'point'"));
  scene.trail = 0.5F;
  scene.bloom = 0.1F;
  scene.solids = {{.center = {30, 30, 0}, .radius = 9}};
  show();
  const HdrImage before = show(0.25);
  render({.size = {800, 0}, .seconds = 0.01});
  render({.size = {0, 0}, .seconds = 0.01});
  for (const Size size : {Size{1, 1}, Size{3, 200}}) EXPECT_EQ(show(0.01, {.size = size}).at(0, 0).r, 1);
  EXPECT_EQ(largest_difference(show(0.01), before), 0);
}

TEST_F(Present, TransparencyLeavesOutTheBackgroundAndHidesNoMoreThanItMust) {
  play(burst(1, "position = [0.5, 0.5]", "type = 'point'\ncolor = [0.5, 0.25, 0]"));
  scene.background = {0, 0, 1};
  scene.solids = {{.center = {30, 30, 0}, .radius = 9, .color = {0, 0, 0}}};
  const Canvas canvas(gpu);
  StageFrame stage_frame = canvas.stage_frame();
  stage_frame.transparent = true;
  render(stage_frame);
  EXPECT_TRUE(near_f16(canvas.read().total(), {0.5, 0.25, 0}));
  const std::vector<float> alpha = canvas.read_alpha();
  EXPECT_EQ(std::tuple(alpha.at(0), alpha.at(1), alpha.at((30 * 64) + 30)), std::tuple(0.5F, 0.0F, 1.0F));
}

TEST_F(Present, ParticlesWithAlphaHideTheBackgroundAndKeepTheirAlpha) {
  play(burst(1, "lifetime = 9\nposition = [8, 8]",
             "blend = 'alpha'\nshape = 'square'\nsize = 4\ncolor = [1, 1, 0, 0.5]"));
  scene.background = {0, 0, 1};
  EXPECT_TRUE(near_f16(show().at(8, 8), {0.5, 0.5, 0.5}));
  scene.tonemap = Tonemap::clamp;
  const Canvas canvas(gpu);
  StageFrame stage_frame = canvas.stage_frame();
  stage_frame.transparent = true;
  render(stage_frame);
  EXPECT_TRUE(near_f16(canvas.read().at(8, 8), {0.5, 0.5, 0}));
  EXPECT_NEAR(canvas.read_alpha().at((8 * 64) + 8), 0.5, half_precision);

  // Its trail builds up to its own colour, and not beyond.
  scene = {.camera = pixel_camera, .trail = 0.01F, .tonemap = Tonemap::raw, .exposure = 0.5F};
  show();
  EXPECT_NEAR(show(0.25).at(8, 8).r, 0.495, 0.002);
}

TEST_F(Present, ASolidMeshHidesParticlesAndOpaqueOnesLeaveNoDepthBehind) {
  const auto mesh = std::make_shared<Mesh>();
  for (const Vec3& corner : {Vec3{0, 0, 0}, Vec3{30, 0, 0}, Vec3{0, 30, 0}})
    mesh->vertices.push_back({corner, {0, 0, 1}});
  scene.solids = {{.type = Solid::Type::mesh, .mesh = mesh, .scale = 2, .color = {0, 0, 1}}};
  play(burst(2, "position = ['10.5 + 40 * f32(p.id)', 30.5, -5]", "type = 'point'\ncolor = [0, 1, 0]") +
       burst(1, "lifetime = 0.1\nposition = [50, 30, 5]", "blend = 'opaque'\nsize = 8\ncolor = [1, 0, 0]"));
  EXPECT_TRUE(near_f16(show().at(10, 30), {0, 0, 1}));
  EXPECT_TRUE(near_f16(show().at(50, 30), {1, 0, 0}));
  EXPECT_TRUE(near_f16(show(0.2).at(50, 30), {0, 1, 0}));
}

TEST_F(Present, ADecalJustOverAPlaneIsWholeInAMultisampledImage) {
  scene.camera = {.eye = {0, 1, 3}};
  scene.solids = {{.type = Solid::Type::plane, .color = {0, 0, 0}}};
  play(burst(1, "position = [0, 0.002, 0]", "shape = 'square'\nsize = 20\nnormal = [0, 1, 0]\nblend = 'alpha'") +
       burst(1, "position = [0, 9, 9]", "blend = 'opaque'"));
  EXPECT_TRUE(near_f16(show().total({0, 32, 64, 32}).r, 64 * 32));
}

TEST_F(Present, ManyWideSpritesAddUpUnderALowExposure) {
  play(burst(4000, "position = [32.5, 32.5]", "size = 20\ncolor = 0.1"));
  scene.exposure = 0.002F;
  EXPECT_NEAR(show().at(32, 32).r, 0.8, 0.004);
}

TEST_F(Present, LightThatOverflowsPoisonsNeitherTrailsNorBloom) {
  play(burst(100, "lifetime = 0.01\nposition = [32, 32]", "size = 20\ncolor = 1e20"));
  scene.trail = 0.9F;
  scene.bloom = 0.1F;
  scene.tonemap = Tonemap::filmic;
  const HdrImage image = show();
  EXPECT_TRUE(near(image.at(32, 32), dvec3(1), half_precision));
  EXPECT_TRUE(std::isfinite(image.total().r));
  for (int n = 0; n < 3; ++n) show(0.25);
  EXPECT_EQ(show().total().r, 0);
}

using Bloom = StageTest;

TEST_F(Bloom, AddsItsFractionOfTheEnergyAroundTheSource) {
  play(burst(1, "position = [128, 128]", "shape = 'square'\nsize = 16\ncolor = [0.5, 0, 0]"));
  scene.background = {0, 0, 0.25F};
  const CanvasDesc desc{.size = {256, 256}};
  const HdrImage plain = show(0, desc);
  scene.bloom = 0.5F;
  const HdrImage image = show(0, desc);
  EXPECT_NEAR(image.total().r / plain.total().r, 1.5, 0.025);
  EXPECT_EQ(image.total().b, plain.total().b);
  EXPECT_TRUE(near(image.centroid(), {128, 128, 0}, 0.5));
  EXPECT_GT(image.at(160, 128).r, 0);
  for (std::uint32_t x = 128; x < 255; ++x) EXPECT_GE(image.at(x, 128).r, image.at(x + 1, 128).r) << x;
}

TEST_F(Bloom, TheGlowOfAMovingSparkIsSteady) {
  play(burst(1, "position = [60.5, 64.5]\nvelocity = [60, 0]", "type = 'point'\ncolor = 0.5"));
  scene.bloom = 1;
  const CanvasDesc desc{.size = {128, 128}};
  const double first = show(0, desc).total().r;
  EXPECT_GT(first, 0.9);
  for (int n = 0; n < 8; ++n) EXPECT_NEAR(show(1.0 / 60, desc).total().r / first, 1, 0.01) << n;
}

}  // namespace
}  // namespace mote::test
