// Depth of field and motion blur, against closed forms.
#include <cmath>
#include <numbers>
#include <random>

#include "support/lit_fixture.hpp"

namespace mote::test {
namespace {

struct Lenses : LitTest {
  /// Of the red channel about the middle, in pixels squared.
  static glm::dvec2 variance_of(const HdrImage& image) {
    glm::dvec2 sum(0);
    for (std::uint32_t y = 0; y < image.size.height; ++y) {
      for (std::uint32_t x = 0; x < image.size.width; ++x) {
        const glm::dvec2 offset = glm::dvec2(x, y) - double{middle};
        sum += offset * offset * image.at(x, y).r;
      }
    }
    return sum / image.total().r;
  }
};
INSTANTIATE_TEST_SUITE_P(Modes, Lenses, testing::ValuesIn(all_modes), mode_name);

TEST_P(Lenses, ASmallParticleBecomesAnEvenRoundDiscWithItsEnergy) {
  images["white.png"] = solid_image({8, 8}, {255, 255, 255, 255});
  for (const std::string_view keys :
       {"type = 'point'", "size = 0.1", "size = 0.1\ntexture = 'white.png'\nrotation = 30"}) {
    place({0, 0, 0}, fmt::format("color = 100\n{}", keys));
    view.lens = {};
    const double energy = shot().total().r;
    defocus(24);
    const HdrImage image = shot();
    const double level = energy / (std::numbers::pi * 144);
    EXPECT_NEAR(image.total().r, energy, 0.02 * energy) << keys;
    for (const auto& [x, y] : {std::pair{0, 0}, {10, 0}, {0, -10}, {7, 7}})
      EXPECT_NEAR(image.at(middle + x, middle + y).r, level, 0.02 * level) << keys;
    for (const auto& [x, y] : {std::pair{14, 0}, {10, 10}, {-10, 10}})
      EXPECT_EQ(image.at(middle + x, middle + y).r, 0) << keys;
    engine.destroy(latest);
  }
}

TEST_P(Lenses, WhatIsInFocusAndStillIsUnchanged) {
  place({0.1, 0.2, 0}, "size = 0.5\nblend = 'alpha'");
  const HdrImage sharp = shot();
  view.lens = {.focus = 5, .aperture = 1, .shutter = 0.1F};
  EXPECT_LT(largest_difference(shot(), sharp), 1e-3);
}

TEST_P(Lenses, AnyShapeKeepsItsEnergyAndSpreadsByTheKernelsVariance) {
  std::mt19937 random(3);  // NOLINT(bugprone-random-generator-seed)
  std::uniform_real_distribution<double> unit(0, 1);
  for (const std::string_view keys : {"shape = 'soft'", "shape = 'disc'", "shape = 'square'\nrotation = 20",
                                      "shape = 'square'\nnormal = [0.5, 0, 1]"}) {
    play("[params]\nsize = 1\n" + burst(1, "velocity = [1, 0, 0]", fmt::format("size = 'params.size'\n{}", keys)));
    for (int n = 0; n < 6; ++n) {
      set("size", {static_cast<float>(0.2 + unit(random))});
      view.lens = {};
      const HdrImage sharp = shot();
      const double diameter = n % 3 == 0 ? 0 : 20 * unit(random);
      const double motion = n % 3 == 1 ? 0 : 20 * unit(random);
      defocus(diameter);
      view.lens.shutter = static_cast<float>(motion / pixels_per_unit);
      const HdrImage image = shot();
      SCOPED_TRACE(fmt::format("{}, defocus {}, motion {}", keys, diameter, motion));
      EXPECT_NEAR(image.total().r / sharp.total().r, 1, 0.04);
      const glm::dvec2 expected = variance_of(sharp) + (diameter * diameter / 16) + glm::dvec2(motion * motion / 12, 0);
      EXPECT_NEAR(std::sqrt(variance_of(image).x / expected.x), 1, 0.12);
      EXPECT_NEAR(std::sqrt(variance_of(image).y / expected.y), 1, 0.12);
    }
    engine.destroy(latest);
  }
}

TEST_P(Lenses, MotionSpreadsAParticleEvenlyOverTheShuttersTime) {
  play(burst(1, "velocity = [20, 0, 0]", "shape = 'square'\nsize = 0.25"));
  view.lens.shutter = 0.1F;
  const HdrImage image = shot();
  // Four pixels wide, over 32.
  for (const int x : {-12, 0, 12}) EXPECT_NEAR(image.at(middle + x, middle).r, 0.125, 0.003);
  EXPECT_NEAR(image.at(middle + 16, middle).r, 0.0625, 0.003);
  EXPECT_EQ(image.at(middle + 20, middle).r, 0);
  EXPECT_EQ(image.at(middle, middle + 4).r, 0);
}

TEST_P(Lenses, TheCamerasMotionBlursAStillParticleButNotOneThatKeepsUp) {
  view.lens.shutter = 0.1F;
  view.earlier_view_from_world = view_through({.eye = {0, -2, 5}, .target = {0, -2, 0}}, view.size).view_from_world;
  place({0, 0, 0}, "shape = 'square'\nsize = 0.25");
  EXPECT_NEAR(shot().at(middle, middle + 12).r, 0.125, 0.003);
  engine.destroy(latest);
  play(burst(1, "velocity = [0, 20, 0]", "shape = 'square'\nsize = 0.25"));
  EXPECT_NEAR(center().r, 1, 0.003);
}

TEST_P(Lenses, ARibbonOutOfFocusKeepsItsEnergy) {
  play(burst(9, "position = 'vec3f(f32(p.id) - 4, 0, 0)'", "type = 'ribbon'\nsize = 0.125\nshape = 'square'"));
  defocus(16);
  const HdrImage image = shot();
  EXPECT_NEAR(image.total({10, 0, 1, 65}).r, 2, 0.03);
  EXPECT_NEAR(image.at(10, middle + 5).r, 0.125, 0.003);
}

TEST_P(Lenses, ARibbonIsSpreadByItsMotionAcrossItselfOnly) {
  play(burst(9, "position = 'vec3f(f32(p.id) - 4, 0, 0)'\nvelocity = [5, 10, 0]",
             "type = 'ribbon'\nsize = 0.25\nshape = 'square'"));
  view.lens.shutter = 0.1F;
  const HdrImage image = shot();
  EXPECT_NEAR(image.total({10, 0, 1, 65}).r, 4, 0.05);
  for (const std::uint32_t x : {10U, 16U, 17U}) EXPECT_NEAR(image.at(x, middle + 4).r, 0.25, 0.005);
}

TEST_P(Lenses, DensePointsKeepTheirEnergyAndSpreadLikeFew) {
  if (GetParam() == DrawMode::raster) GTEST_SKIP() << "half floats cannot sum so many";
  play(burst(1 << 18, "velocity = [1, 0, 0]", "type = 'point'\ncolor = 0.001"));
  const double energy = (1 << 18) * 0.001;
  for (const auto& [diameter, motion] : {std::pair{0.0, 20.0}, {3.0, 0.0}, {9.5, 0.0}, {16.0, 20.0}, {24.0, 0.0}}) {
    defocus(diameter);
    view.lens.shutter = static_cast<float>(motion / pixels_per_unit);
    const HdrImage image = shot();
    SCOPED_TRACE(fmt::format("defocus {}, motion {}", diameter, motion));
    EXPECT_NEAR(image.total().r, energy, 0.005 * energy);
    const double radius = std::sqrt(diameter * diameter / 16);
    EXPECT_NEAR(std::sqrt(variance_of(image).y), radius, (0.12 * radius) + 0.2);
    EXPECT_NEAR(std::sqrt(variance_of(image).x), std::hypot(radius, motion / std::sqrt(12.0)), (0.12 * radius) + 0.2);
    EXPECT_EQ(shot(), image);
  }
  EXPECT_EQ(shot().at(middle + 14, middle + 14).r, 0);
}

}  // namespace
}  // namespace mote::test
