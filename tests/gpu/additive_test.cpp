// Under default settings, light adds up however dense, faint or bright it is.
#include <numbers>

#include "support/canvas.hpp"

namespace mote::test {
namespace {

constexpr double max_half = 65504;

/// The parameter is the draw keys that cover exactly one pixel.
struct Additive : WithParam<GpuTest, const char*> {
  HdrImage draw_stacked(std::uint32_t count, std::string_view color) {
    engine.destroy(latest);
    play(burst(count, "position = [20.5, 20.5]", fmt::format("{}\ncolor = {}", GetParam(), color)));
    return Canvas(gpu).draw(*this, DrawMode::automatic);
  }
};

TEST_P(Additive, ManyFaintParticlesAddUp) {
  const HdrImage image = draw_stacked(100'000, "[5e-6, 1e-8, 0.01]");
  EXPECT_NEAR(image.at(20, 20).r, 0.5, 0.001);
  EXPECT_NEAR(image.at(20, 20).b, 1000, 1);
  EXPECT_TRUE(near(image.total(), image.at(20, 20), 0));
}

TEST_P(Additive, ParticlesBelowTheFixedPointUnitStillCount) {
  EXPECT_NEAR(draw_stacked(100'000, "1e-8").at(20, 20).g, 0.001, 0.00002);
}

TEST_P(Additive, AFaintChannelSurvivesBesideABrightOne) {
  EXPECT_NEAR(draw_stacked(100'000, "[0.1, 5e-6, 0]").at(20, 20).g, 0.5, 0.005);
}

TEST_P(Additive, ManyBrightParticlesSaturateAndNeverWrap) {
  for (const char* color : {"[1000, 200, 0]", "[1e20, 1e20, 0]"}) {
    const HdrImage image = draw_stacked(100'000, color);
    EXPECT_TRUE(near(image.at(20, 20), {max_half, max_half, 0}, 0)) << color;
    EXPECT_TRUE(near(image.total(), image.at(20, 20), 0)) << color;
  }
}

TEST_P(Additive, SumsPastOneWordCarry) {
  EXPECT_TRUE(near_f16(draw_stacked(100, "[255, 256, 300]").at(20, 20), {25'500, 25'600, 30'000}));
}

INSTANTIATE_TEST_SUITE_P(Kind, Additive, testing::Values("type = 'point'", "shape = 'square'\nsize = 1"),
                         [](const auto& test) { return test.index == 0 ? "point" : "billboard"; });

using DenseSprites = GpuTest;

TEST_F(DenseSprites, SmallSpritesLoseNoEnergyHoweverDense) {
  play(burst(100'000, "position = [32, 32]\nspawn = [{ type = 'disc', radius = 12, normal = [0, 0, 1] }]",
             "shape = 'square'\nsize = 4\nopacity = 0.001"));
  EXPECT_NEAR(Canvas(gpu).draw(*this, DrawMode::automatic).total().r / 1600, 1, 0.002);
}

TEST_F(DenseSprites, WideSpritesAreFoundAmongManyThatAreNotDrawn) {
  // Every thousandth is in view, each at a different position.
  play(burst(140'000, "position = 'vec2f(vec2u(p.id / 1000u % 12u, p.id / 12000u)) * 20 + 10'",
             "shape = 'square'\nsize = 20\nopacity = 'p.id % 1000u == 999u'"));
  const Canvas canvas(gpu, {.size = {240, 240}});
  for (const DrawMode mode : all_modes) {
    EXPECT_TRUE(near_f16(canvas.draw(*this, mode).total().r, 140 * 20 * 20)) << name_of(mode);
  }
}

using Fog = GpuTest;

TEST_F(Fog, AddsUpAtAnyWidthAndFaintness) {
  for (const int width : {12, 40, 90}) {
    for (const double intensity : {0.0005, 0.031, 0.032}) {
      engine.destroy(latest);
      const auto count = static_cast<std::uint32_t>(0.9 / intensity);
      play(burst(count, "position = [48.5, 48.5]", fmt::format("size = {}\ncolor = {}", width, intensity)));
      const HdrImage fog = Canvas(gpu, {.size = {96, 96}}).draw(*this, DrawMode::automatic);
      EXPECT_NEAR(fog.total().r / (count * intensity * std::numbers::pi * width * width / 12), 1, 0.01)
          << width << ' ' << intensity;
    }
  }
}

}  // namespace
}  // namespace mote::test
