// Depth of field and motion blur of what is opaque and of surfaces, against closed forms.
#include <numbers>

#include "support/lit_fixture.hpp"

namespace mote::test {
namespace {

constexpr std::string_view white_quad = "type = 'mesh'\nmesh = 'quad'\nlit = false\n";

struct BlurredLayers : LitTest {
  /// The depth that the last one wrote would count as the host's scene.
  HdrImage fresh_shot() {
    canvas.fill_depth({}, 1);
    return shot();
  }

  /// A white square half a unit wide, in each way that it can be drawn as a layer, with this velocity.
  static std::vector<std::string> squares(std::string_view velocity) {
    const std::string moving = fmt::format("velocity = {}", velocity);
    const std::string grid = moving + "\nspawn = [{ type = 'grid', counts = [2, 2], spacing = 0.5 }]";
    return {burst(1, moving, "blend = 'opaque'\nshape = 'square'\nsize = 0.5"),
            burst(1, moving, fmt::format("{}size = 0.5", white_quad)),
            burst(1, moving, fmt::format("{}size = 0.5\nblend = 'alpha'", white_quad)),
            burst(1, moving, fmt::format("{}size = 0.5\nblend = 'add'", white_quad)),
            burst(4, grid, "type = 'sheet'\nlit = false")};
  }
};
INSTANTIATE_TEST_SUITE_P(Modes, BlurredLayers, testing::ValuesIn(all_modes), mode_name);

TEST_P(BlurredLayers, WhatIsInFocusAndStillIsUnchanged) {
  for (const std::string& effect : squares("[0, 0, 0]")) {
    play(effect);
    view.lens = {};
    const HdrImage sharp = fresh_shot();
    view.lens = {.focus = 5, .aperture = 1, .shutter = 0.1F};
    EXPECT_LT(largest_difference(fresh_shot(), sharp), 1e-3) << effect;
    engine.destroy(latest);
  }
}

TEST_P(BlurredLayers, ASquareOutOfFocusBecomesARoundDiscWithItsEnergy) {
  for (const std::string& effect : squares("[0, 0, 0]")) {
    play(effect);
    view.lens = {};
    const double energy = fresh_shot().total().r;
    ASSERT_GT(energy, 48) << effect;
    for (const double diameter : {3.0, 9.0, 20.0, 30.0}) {
      SCOPED_TRACE(fmt::format("{}\ndiameter {}", effect, diameter));
      defocus(diameter);
      EXPECT_NEAR(fresh_shot().total().r, energy, 0.02 * energy);
    }
    const HdrImage image = fresh_shot();
    const double level = energy / (std::numbers::pi * 225);
    for (const auto& [x, y] : {std::pair{0, 0}, {8, 0}, {0, -8}, {5, 5}})
      EXPECT_NEAR(image.at(middle + x, middle + y).r, level, 0.03 * level) << effect;
    EXPECT_EQ(image.at(middle + 17, middle + 17).r, 0) << effect;
    engine.destroy(latest);
  }
}

TEST_P(BlurredLayers, MotionSpreadsASquareEvenlyOverTheShuttersTime) {
  for (const std::string& effect : squares("[15, 0, 0]")) {
    play(effect);
    view.lens = {};
    const double level = fresh_shot().total({0, middle, 65, 1}).r / 24;
    view.lens.shutter = 0.1F;
    const HdrImage image = fresh_shot();
    for (const int x : {-7, 0, 6}) EXPECT_NEAR(image.at(middle + x, middle).r, level, 0.005) << effect;
    EXPECT_EQ(image.at(middle + 18, middle).r, 0) << effect;
    EXPECT_EQ(image.at(middle, middle + 6).r, 0) << effect;
    engine.destroy(latest);
  }
}

TEST_P(BlurredLayers, TheCamerasMotionBlursAStillMeshButNotOneThatKeepsUp) {
  view.lens.shutter = 0.1F;
  view.earlier_view_from_world = view_through({.eye = {0, -1.5, 5}, .target = {0, -1.5, 0}}, view.size).view_from_world;
  place({0, 0, 0}, fmt::format("{}size = 0.4375", white_quad));
  EXPECT_NEAR(fresh_shot().at(middle, middle + 7).r, 7.0 / 24, 0.005);
  engine.destroy(latest);
  play(burst(1, "velocity = [0, 15, 0]", fmt::format("{}size = 0.4375", white_quad)));
  EXPECT_EQ(fresh_shot().at(middle, middle).r, 1);
  EXPECT_EQ(fresh_shot().at(middle, middle + 7).r, 0);
}

TEST_P(BlurredLayers, ASpinningMeshBlursAtItsEndsAndNotAtItsHub) {
  place({0, 0, 0}, fmt::format("{}scale = [3, 0.1875, 1]\nspin = [0, 0, 300]", white_quad));
  view.lens.shutter = 0.1F;
  const HdrImage image = fresh_shot();
  EXPECT_NEAR(image.at(middle, middle).r, 1, 0.01);
  // Three pixels thick, over a chord of 2 r sin(15 degrees).
  EXPECT_NEAR(image.at(middle + 20, middle).r, 3 / (40 * std::sin(std::numbers::pi / 12)), 0.03);
}

TEST_P(BlurredLayers, ASharpSurfaceKeepsItsOutlineBeforeABlurredOne) {
  place({0, 0, 0}, fmt::format("{}color = [1, 0, 0]", white_quad));
  place({0, 0, -5}, fmt::format("{}size = 50\ncolor = [0, 1, 0]", white_quad));
  view.lens = {.focus = 5, .aperture = 2};
  const HdrImage image = fresh_shot();
  EXPECT_TRUE(near_f16(image.at(middle + 7, middle), {1, 0, 0}));
  EXPECT_TRUE(near_f16(image.at(middle + 9, middle), {0, 1, 0}));
}

TEST_P(BlurredLayers, ABlurredOutlineHidesSmokeByAsMuchAsItCovers) {
  place({-4.96875, 0, 0}, fmt::format("{}size = 10\ncolor = [1, 0, 0]", white_quad));
  place({0, 0, -5}, "blend = 'alpha'\nshape = 'square'\nsize = 50\ncolor = [0, 1, 0]");
  view.lens = {.focus = 10, .aperture = 2};
  const HdrImage image = fresh_shot();
  // The circle of confusion is 16 pixels wide, so this is the area of a circular segment.
  for (const int x : {-12, -4, 4, 12}) {
    const double edge = std::clamp((x - 0.5) / 8, -1.0, 1.0);
    const double covered = (std::acos(edge) - (edge * std::sqrt(1 - (edge * edge)))) / std::numbers::pi;
    EXPECT_NEAR(image.at(middle + x, middle).r, covered, 0.02) << x;
    EXPECT_NEAR(image.at(middle + x, middle).g, 1 - covered, 0.02) << x;
  }
}

TEST_P(BlurredLayers, ABlurredEdgeIsTheSameOverAnyKindOfBackdrop) {
  view.lens = {.focus = 10, .aperture = 2};
  for (const std::string_view blend : {"opaque", "alpha"}) {
    place({-5, 0, 0}, fmt::format("{}size = 10\ncolor = [1, 0, 0]\nblend = '{}'", white_quad, blend));
    const InstanceId front = latest;
    const HdrImage alone = fresh_shot();
    for (const std::string_view kind : {std::string_view("shape = 'square'\n"), white_quad}) {
      place({0, 0, -5}, fmt::format("{}blend = 'alpha'\nsize = 50\ncolor = [0, 1, 0]", kind));
      const HdrImage image = fresh_shot();
      for (const int x : {-6, -2, 2, 6}) {
        SCOPED_TRACE(fmt::format("{} over {} at {}", blend, kind, x));
        EXPECT_NEAR(image.at(middle + x, middle).r, alone.at(middle + x, middle).r, 0.03);
        EXPECT_NEAR(image.at(middle + x, middle).g, 1 - alone.at(middle + x, middle).r, 0.03);
      }
      engine.destroy(latest);
    }
    engine.destroy(front);
  }
}

TEST_P(BlurredLayers, NoBackgroundShowsRoundShardsBeforeOpaqueSmoke) {
  place({0, 0, -2}, "blend = 'alpha'\nshape = 'square'\nsize = 50");
  play(burst(
      30, "spawn = [{ type = 'box', size = 3 }, { type = 'radial_velocity', speed = 4 }]",
      "type = 'mesh'\nmesh = 'box'\nlit = false\nsize = 0.4\nrotation = { min = 0, max = 90, per_channel = true }"));
  HdrImage white(view.size);
  std::ranges::fill(white.pixels, dvec3(1));
  for (const Lens& lens : {Lens{7, 0.5F, 0}, Lens{7, 0, 0.1F}, Lens{7, 1, 0.1F}}) {
    view.lens = lens;
    EXPECT_LT(largest_difference(fresh_shot(), white), 0.02) << lens.aperture << ' ' << lens.shutter;
  }
}

TEST_P(BlurredLayers, ReversedDepthAndMsaaGiveTheSameImage) {
  play(burst(6, "spawn = [{ type = 'sphere', radius = 1.5 }, { type = 'radial_velocity', speed = 4 }]",
             "type = 'mesh'\nmesh = 'box'\nsize = 0.6\ncolor = [1, 0, 0]"));
  place({0.5, 0, -1}, "type = 'mesh'\nmesh = 'box'\nblend = 'alpha'\nopacity = 0.5\nsize = 2\ncolor = [0, 1, 0]");
  place({-0.5, 0, -2}, "blend = 'alpha'\nsize = 6\ncolor = [0, 0, 1]");
  const auto image_in = [&](std::uint32_t samples, bool is_reversed) {
    const Canvas target(gpu, {.size = view.size, .has_depth = true, .samples = samples, .reversed_depth = is_reversed});
    ViewDesc desc = target.view(GetParam(), {.fov = 44.219F});
    desc.lens = {.focus = 2.5F, .aperture = 0.4F, .shutter = 0.1F};
    return target.draw(*this, desc);
  };
  const HdrImage plain = image_in(1, false);
  ASSERT_GT(plain.total().r, 50);
  EXPECT_GT(psnr(image_in(1, true), plain), 45);
  EXPECT_GT(psnr(image_in(4, true), image_in(4, false)), 45);
  // The outlines that are blurred differ by their antialiasing.
  EXPECT_GT(psnr(image_in(4, false), plain), 32);
}

TEST_P(BlurredLayers, ALiquidKeepsItsEnergyAndSpreads) {
  play(burst(1, "velocity = [15, 0, 0]", "type = 'liquid'\nsize = 0.6\nclarity = 0.01"));
  // Another transparent surface in the view must not stop it.
  place({0, -1.8, 0}, fmt::format("{}size = 0.2\nblend = 'alpha'\ncolor = [0, 0, 1]", white_quad));
  const HdrImage sharp = fresh_shot();
  ASSERT_EQ(sharp.at(middle + 9, middle).r, 0);
  view.lens.shutter = 0.1F;
  const HdrImage moving = fresh_shot();
  EXPECT_NEAR(moving.total().r / sharp.total().r, 1, 0.05);
  EXPECT_GT(moving.at(middle + 9, middle).r, 0.5 * moving.at(middle, middle).r);
  view.lens = {};
  defocus(24);
  const HdrImage defocused = fresh_shot();
  EXPECT_NEAR(defocused.total().r / sharp.total().r, 1, 0.05);
  EXPECT_GT(defocused.at(middle, middle + 9).r, 0.5 * defocused.at(middle, middle).r);
}

TEST_P(BlurredLayers, TheStageBlursSolidsWithNoParticlesAndFollowsTheLens) {
  Stage stage = unwrap(Stage::create(engine));
  Scene scene{.camera = {.fov = 44.219F}, .tonemap = Tonemap::raw};
  scene.solids = {{.type = Solid::Type::box, .size = {0.4375F, 0.4375F, 0.001F}, .color = {1, 1, 1}}};
  const Canvas target(gpu, {.size = view.size});
  StageFrame stage_frame = target.stage_frame();
  stage_frame.mode = GetParam();
  const auto staged = [&] {
    submit([&](WGPUCommandEncoder encoder) { unwrap(stage.render(encoder, scene, stage_frame)); });
    return target.read();
  };
  EXPECT_NEAR(staged().total().r, 49, 0.1);
  // In focus, the pixels that its outline cuts must not be blurred with the background.
  scene.camera.eye[0] = scene.camera.target[0] = 0.02F;
  scene.camera.aperture = 1.5F;
  EXPECT_EQ(staged().total({0, 0, middle - 6, 65}).r, 0);
  scene.camera.eye[0] = scene.camera.target[0] = 0;
  scene.camera.focus = 2.5F;
  scene.camera.aperture = 1.5F;
  EXPECT_NEAR(staged().at(middle + 6, middle).r, 49 / (std::numbers::pi * 144), 0.004);
  scene.camera.aperture = 0;
  scene.camera.shutter = 0.1F;
  EXPECT_EQ(staged().at(middle + 6, middle).r, 0);
  stage_frame.earlier_camera = Camera{.eye = {1.5, 0, 5}, .target = {1.5, 0, 0}, .fov = 44.219F};
  EXPECT_NEAR(staged().at(middle + 6, middle).r, 7.0 / 24, 0.005);
}

}  // namespace
}  // namespace mote::test
