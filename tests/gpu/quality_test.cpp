// Fewer particles or fewer pixels, and more pixels, show the same effect.
#include <algorithm>

#include "support/stage_fixture.hpp"

namespace mote::test {
namespace {

constexpr std::string_view spreading = R"(lifetime = { min = 0.2, max = 0.4 }
position = [20, 32]
velocity = [50, 0]
spawn = [{ type = "disc", radius = 12, normal = [0, 0, 1] }])";

std::string draw_keys(bool points) { return points ? "type = 'point'\ncolor = 0.01" : "size = 3\ncolor = 0.01"; }

struct Thinning : WithParam<StageTest, bool> {
  HdrImage render_with(const Quality& quality, float pixel_ratio = 1, DrawMode mode = DrawMode::automatic) {
    const auto side = static_cast<std::uint32_t>(64 * pixel_ratio);
    const Canvas canvas(gpu, {.size = {side, side}});
    StageFrame stage_frame = canvas.stage_frame();
    stage_frame.quality = quality;
    stage_frame.pixel_ratio = pixel_ratio;
    stage_frame.mode = mode;
    render(stage_frame);
    return canvas.read();
  }

  static void expect_alike(const HdrImage& seen, const HdrImage& full, double tolerance) {
    const double scale = static_cast<double>(seen.size.width) / full.size.width;
    EXPECT_NEAR(seen.total().r / (scale * scale) / full.total().r, 1, tolerance);
    EXPECT_TRUE(near(seen.centroid() / scale, full.centroid(), 10 * tolerance));
  }
};

INSTANTIATE_TEST_SUITE_P(, Thinning, testing::Bool(),
                         [](const auto& test) { return test.param ? "points" : "sprites"; });

TEST_P(Thinning, DrawingFewerKeepsBrightnessAndShape) {
  play(burst(60'000, spreading, draw_keys(GetParam())));
  scene.exposure = 0.1F;
  const HdrImage full = render_with({});
  for (const Quality& quality : {Quality{.drawn = 0.25}, Quality{.resolution = 0.5}, Quality{1, 0.1F, 0.7F}}) {
    const HdrImage thinned = render_with(quality);
    expect_alike(thinned, full, 0.04);
    EXPECT_NE(thinned, full);
    EXPECT_EQ(thinned, render_with(quality));
  }
}

TEST_P(Thinning, SimulatingFewerKeepsBrightnessOnTheWayDownAndUp) {
  play(stream("150_000", spreading, draw_keys(GetParam())));
  scene.exposure = 0.1F;
  run(0.5);
  const HdrImage full = render_with({});
  const auto full_count = static_cast<double>(counts().alive);
  for (const float expected_fraction : {0.25F, 1.0F}) {
    inputs.simulated_share = expected_fraction;
    for (int n = 0; n < 5; ++n) {
      frame(0.1);
      expect_alike(render_with({}), full, 0.04);
    }
    EXPECT_NEAR(static_cast<double>(counts().alive) / full_count, expected_fraction, 0.02);
    EXPECT_EQ(counts().overflowed, 0);
  }
}

TEST_P(Thinning, SparesSmallEmittersAndLongLives) {
  play(burst(300, spreading, draw_keys(GetParam())) + burst(20'000, "lifetime = inf"));
  inputs.simulated_share = 0.01F;
  run(0.1);
  EXPECT_EQ(counts(latest, 0).alive, 300);
  EXPECT_EQ(counts(latest, 1).alive, 20'000);
  EXPECT_EQ(render_with({.drawn = 0.01F}), render_with({}));
}

TEST_P(Thinning, AHiDpiScreenShowsTheSameImage) {
  play(burst(500, spreading, draw_keys(GetParam()) + (GetParam() ? "" : "\nsize_unit = 'pixels'")));
  for (const DrawMode mode : all_modes) {
    for (const float ratio : {1.5F, 2.0F, 3.0F}) expect_alike(render_with({}, ratio, mode), render_with({}), 0.01);
  }
}

TEST_F(StageTest, ThinnedParticlesAreAnExactSubset) {
  const std::string text = stream("100_000", spreading);
  Host full(gpu);
  full.play(text);
  full.run(0.5);
  inputs.simulated_share = 0.2F;
  play(text);
  run(0.5);
  const ParticleSnapshot subset = particles();
  ParticleSnapshot same = full.particles();
  EXPECT_LT(subset.size(), same.size() / 4);
  std::erase_if(same, [&](const Particle& p) { return !std::ranges::binary_search(subset, p.id, {}, &Particle::id); });
  EXPECT_TRUE(same_bits(subset, same));
}

TEST_F(StageTest, ResizingKeepsTrails) {
  play(burst(1, "position = [8.5, 8.5]\nlifetime = 0.01", "type = 'point'"));
  scene.trail = 0.5F;
  show();
  render({.size = {800, 0}, .seconds = 0});
  EXPECT_TRUE(near_f16(show(1.0 / 60, {.size = {100, 40}}).at(8, 8), dvec3(0.5)));
}

}  // namespace
}  // namespace mote::test
