// The viewer's clock and camera, without a window.
#include "editor/playback.hpp"

#include "common/offline_player.hpp"
#include "editing/orbit.hpp"
#include "editor/screenshot.hpp"
#include "support/host.hpp"

namespace mote::test {
namespace {

using editor::Playback;

constexpr Size viewport_size{96, 64};

struct LivePlayback : testing::Test {
  LivePlayback() { EXPECT_EQ(playback.load(file.source()), Diagnostics{}); }

  void frames(int count, std::optional<Vec2> pointer = std::nullopt) {
    for (int n = 0; n < count || playback.is_seeking(); ++n) playback.frame(0.023, output, pointer);
  }

  void expect_exact(double time) {
    app::OfflinePlayer offline(gpu, file, {.size = viewport_size});
    offline.advance_to(time);
    EXPECT_TRUE(same_bits(snapshot_of(playback.particles(0)), snapshot_of(offline.particles(0)))) << time;
    EXPECT_NEAR(playback.time(), time, 1e-9);
  }

  app::Gpu gpu;
  app::EffectFile file = app::EffectFile::open("trails");
  app::RenderTarget target{gpu, viewport_size};
  Playback::Viewport output{.target = target.view(), .size = viewport_size};
  Playback playback{gpu, {.size = viewport_size}};
};

TEST_F(LivePlayback, ASeekThroughALongWarmUpGivesTheImageThatRenderGives) {
  file.text =
      "warm_up = 1\nsteps_per_second = 600\nview.trail = 0.02\n[[emitter]]\nrate = 20\ncapacity = 400_000\n"
      "velocity = { min = -2, max = 2 }\ndraw.size = 0.2";
  playback.close();
  ASSERT_EQ(playback.load(file.source()), Diagnostics{});
  playback.settings().paused = true;
  playback.settings().adaptive = false;
  playback.seek(0.25);
  frames(1);
  const Image seen = target.read();
  app::OfflinePlayer(gpu, file, {.size = viewport_size}).show(0.25, target);
  const Image expected = target.read();
  for (std::size_t i = 0; i < seen.rgba.size(); ++i) ASSERT_NEAR(seen.rgba[i], expected.rgba[i], 1) << i;
}

TEST_F(LivePlayback, SeekingGivesWhatSimulateGivesWhateverCameBefore) {
  frames(10, Vec2{40, 30});
  playback.settings().paused = true;
  for (const double time : {0.5, 0.75, 0.1, 0.0, 3.0}) {
    playback.seek(time + 0.004);
    frames(2, Vec2{40, 30});
    expect_exact(time);
  }
  playback.step(1);
  frames(1);
  expect_exact(181.0 / 60);
  playback.step(-1);
  frames(1);
  playback.step(-1);
  frames(1);
  expect_exact(179.0 / 60);
}

TEST_F(LivePlayback, AFrameAfterASeekHasItsTrails) {
  playback.settings().paused = true;
  playback.seek(0.5);
  frames(1);
  const Image after_seek = playback.screenshot(output);
  app::OfflinePlayer(gpu, file, {.size = viewport_size}).show(0.5, target);
  EXPECT_TRUE(after_seek == target.read());
}

TEST_F(LivePlayback, AScreenshotIsNeverTheThinnedPreview) {
  // The capacity and image are so large that the governor's first guess lowers all three qualities, except on a
  // discrete GPU.
  const Size size = gpu.adapter().is_software() ? Size{640, 400} : Size{2600, 1600};
  const app::RenderTarget large(gpu, size);
  output = {.target = large.view(), .size = size};
  for (const char* view : {"", "view.trail = 0.5\n"}) {
    file.text = fmt::format(
        "{}[[emitter]]\ncapacity = {}\nbursts = {{ count = 20_000 }}\nlifetime = 5\n"
        "spawn = {{ type = 'radial_velocity', speed = 20 }}\ndraw = {{ type = 'point' }}",
        view, gpu.adapter().is_software() ? 200'000 : 9'000'000);
    Playback live(gpu, {.size = size});
    ASSERT_EQ(live.load(file.source()), Diagnostics{});
    editor::Screenshot screenshot;
    std::optional<Image> image;
    for (int frame = 0; !image; ++frame) {
      live.frame(0.025, output, std::nullopt);
      if (frame == 1) {
        if (gpu.adapter().type == WGPUAdapterType_DiscreteGPU) GTEST_SKIP() << "nothing is thinned on this GPU";
        ASSERT_LT(std::max({live.simulated_share(), live.quality().drawn, live.quality().resolution}), 1);
        screenshot.request();
      }
      image = screenshot.after_frame(live, output);
    }
    EXPECT_TRUE(live.settings().adaptive);
    app::OfflinePlayer(gpu, file, {.size = size}).show(0.05, large);
    EXPECT_TRUE(image == large.read()) << view;
  }
}

TEST_F(LivePlayback, PausingHoldsThePixelsAndSpeedScalesTime) {
  playback.settings().adaptive = false;
  playback.settings().speed = 0.5;
  frames(10);
  EXPECT_NEAR(playback.time(), 0.115, 1e-6);
  playback.settings().paused = true;
  frames(1);
  const Image held = target.read();
  frames(20, Vec2{40, 30});
  EXPECT_EQ(target.read(), held);
}

TEST_F(LivePlayback, ABrokenVersionLeavesTheLastGoodOnePlaying) {
  frames(3);
  EXPECT_EQ(playback.load({.text = "[[emitter]]\nrate = 'oops'"}).at(0).line, 2);
  frames(3);
  EXPECT_NEAR(playback.time(), 6 * 0.023, 1e-6);
  EXPECT_EQ(playback.particles(0).ids.size(), 10'000);
}

TEST(Camera, PanningKeepsThePointUnderThePointerAndOrbitingKeepsTheDistance) {
  constexpr Vec2 viewport{200, 100};
  const auto as_vector = [](const Vec3& v) { return dvec3(v[0], v[1], v[2]); };
  for (const Camera::Type type : {Camera::Type::perspective, Camera::Type::orthographic, Camera::Type::pixels}) {
    Camera camera{.type = type};
    const dvec3 middle = as_vector(point_under(camera, viewport, {100, 50}));
    editor::orbit(camera, {70, -1e4});
    editor::zoom(camera, 2);
    EXPECT_TRUE(near(as_vector(point_under(camera, viewport, {100, 50})), middle, 1e-3));
    EXPECT_NEAR(glm::length(as_vector(camera.eye)), type == Camera::Type::perspective ? 2.5 : 5, 1e-4);
    const dvec3 held = as_vector(point_under(camera, viewport, {30, 40}));
    editor::pan(camera, viewport, {25, -10});
    EXPECT_TRUE(near(as_vector(point_under(camera, viewport, {55, 30})), held, 1e-3));
  }
}

}  // namespace
}  // namespace mote::test
