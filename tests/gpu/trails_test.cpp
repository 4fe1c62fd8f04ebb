// Trails: how they fade, and that the frame rate does not show in them.
#include <cmath>

#include "support/stage_fixture.hpp"

namespace mote::test {
namespace {

constexpr double tick = 1.0 / trail_ticks_per_second;

struct Trails : StageTest {
  Trails() { scene.trail = 0.05F; }

  /// Renders frames that only add to the trails.
  void render_frames(int frames, double seconds) {
    for (int n = 0; n < frames; ++n) render({.size = CanvasDesc{}.size, .seconds = seconds});
  }

  void flash() { play(burst(1, "lifetime = 0.001\nposition = [8, 8]", "type = 'point'")); }

  void start_over() {
    unwrap(engine.restart(latest));
    stage.clear_trails();
    render_frames(1, 0);
  }
};

TEST_F(Trails, TheyFadeByTheirFractionEachTickAndEndInExactlyTheBackground) {
  scene.background = {0.02F, 0.02F, 0.04F};
  const HdrImage background = show();
  stage.clear_trails();
  flash();
  EXPECT_EQ(show().at(8, 8).r, 1);
  render_frames(19, tick);
  EXPECT_NEAR(show(tick).at(8, 8).r, 0.02 + std::pow(0.95, 20), half_precision);
  render_frames(579, tick);
  EXPECT_EQ(largest_difference(show(tick), background), 0);
}

TEST_F(Trails, ASlowFadeDoesNotStall) {
  scene.trail = 0.0002F;
  flash();
  render_frames(1, 0);
  render_frames(99, tick);
  EXPECT_NEAR(show(tick).at(8, 8).r, std::pow(0.9998, 100), half_precision);
}

TEST_F(Trails, TheyAreAsLongAndAsBrightAtAnyFrameRate) {
  play(burst(1, "lifetime = 9\nposition = [4, 32]\nvelocity = [25, 0]", "shape = 'square'\nsize = 2\ncolor = 0.02"));
  const auto after_two_seconds = [&](int fps) {
    start_over();
    render_frames((2 * fps) - 1, 1.0 / fps);
    return show(1.0 / fps);
  };
  const HdrImage expected = after_two_seconds(60);
  EXPECT_NEAR(expected.total().r, 4 * 0.02 / 0.05, 0.01);
  for (const int fps : {30, 144}) {
    const HdrImage image = after_two_seconds(fps);
    EXPECT_NEAR(image.total().r / expected.total().r, 1, 0.005) << fps;
    EXPECT_NEAR((54 - image.centroid().x) / (54 - expected.centroid().x), 1, 0.05) << fps;
  }
}

TEST_F(Trails, FramesBetweenTicksChangeNoBit) {
  play(stream("500", "position = [32, 32]\nspawn = [{ type = 'radial_velocity', speed = 90 }]",
              "size = 3\ncolor = 0.02"));
  start_over();
  render_frames(19, tick);
  const HdrImage expected = show(tick);
  ASSERT_GT(expected.total().r, 1);
  start_over();
  render_frames(59, tick / 3);
  EXPECT_EQ(largest_difference(show(tick / 3), expected), 0);
}

TEST_F(Trails, APauseNeitherFadesNorBrightensThem) {
  play(burst(1, "position = [8, 8]\nvelocity = [100, 0]", "size = 4\ncolor = 0.2"));
  render_frames(10, tick);
  const HdrImage paused = show(tick / 2);
  ASSERT_GT(paused.total().r, 1);
  render_frames(100, 0);
  EXPECT_EQ(largest_difference(show(), paused), 0);
}

TEST_F(Trails, TheyCanBeClearedOrRotatedOff) {
  flash();
  render_frames(1, 0);
  EXPECT_GT(show(tick).total().r, 0.9);
  stage.clear_trails();
  EXPECT_EQ(show(tick).total().r, 0);
  start_over();
  scene.trail.reset();
  EXPECT_EQ(show(tick).total().r, 0);
  scene.trail = 0.05F;
  EXPECT_EQ(show(tick).total().r, 0);
}

TEST_F(Trails, AFractionOfZeroKeepsEverythingAndOfOneNothing) {
  flash();
  for (const float fade : {0.0F, 1.0F}) {
    scene.trail = fade;
    start_over();
    EXPECT_EQ(show(0.25).total().r, 1 - fade);
  }
}

}  // namespace
}  // namespace mote::test
