// The one depth order of all that is not opaque, across draws, emitters, instances and effects.
#include <algorithm>
#include <random>

#include "support/stage_fixture.hpp"

namespace mote::test {
namespace {

struct Order : EveryMode {
  static constexpr std::string_view red = "blend = 'alpha'\ncolor = [1, 0, 0, 0.5]";
  static constexpr std::string_view green = "blend = 'alpha'\ncolor = [0, 1, 0, 0.5]";
  static constexpr std::string_view blue = "blend = 'alpha'\ncolor = [0, 0, 1, 0.5]";

  // Each of these covers the pixel (32, 32) at a depth. Greater z is nearer.

  static std::string card(double z, std::string_view keys) {
    return burst(1, fmt::format("position = [32, 32, {}]", z), fmt::format("shape = 'square'\nsize = 10\n{}", keys));
  }

  static std::string point(double z, std::string_view keys) {
    return burst(1, fmt::format("position = [32.5, 32.5, {}]", z), fmt::format("type = 'point'\n{}", keys));
  }

  static std::string ribbon(double z, std::string_view keys) {
    return burst(2, fmt::format("position = ['20 + 24 * f32(p.id)', 32, {}]", z),
                 fmt::format("type = 'ribbon'\nshape = 'square'\nsize = 10\n{}", keys));
  }

  static std::string mesh(double z, std::string_view keys) {
    return burst(1, fmt::format("position = [32, 32, {}]", z),
                 fmt::format("type = 'mesh'\nfile = 'triangle.obj'\nsize = 1\nlit = false\n{}", keys));
  }

  static std::string liquid(double z) {
    return burst(1, fmt::format("position = [32, 32, {}]", z),
                 "type = 'liquid'\nsize = 16\nclarity = 4\ncolor = [0, 1, 0]");
  }

  Order() { texts["triangle.obj"] = "v -9 -9 0\nv 9 -9 0\nv 0 9 0\nf 1 2 3"; }

  dvec3 middle(const CanvasDesc& desc = {}) { return draw(desc).at(32, 32); }

  /// The engine stays as it was.
  dvec3 middle_of(const std::string& effect, const CanvasDesc& desc = {}) {
    play(effect);
    const dvec3 seen = middle(desc);
    engine.destroy(latest);
    return seen;
  }
};

TEST_P(Order, EmittersGoByDepthWhicheverIsWrittenFirst) {
  EXPECT_TRUE(near_f16(middle_of(card(1, red) + card(-1, blue)), {0.5, 0, 0.25}));
  EXPECT_TRUE(near_f16(middle_of(card(-1, blue) + card(1, red)), {0.5, 0, 0.25}));
}

TEST_P(Order, SmokeDimsOnlyTheLightBehindIt) {
  const std::string smoke = card(0, "blend = 'alpha'\ncolor = [0, 0, 0, 0.75]");
  EXPECT_TRUE(near_f16(
      middle_of(card(9, "color = [1, 0, 0]") + smoke + card(-9, "color = [0, 1, 0]") + point(-9, "color = [0, 0, 2]")),
      {1, 0.25, 0.5}));
}

TEST_P(Order, AtEqualDepthTheLaterDrawIsOnTopAndThenTheLaterEffect) {
  play(card(0, red) + card(0, green));
  play(card(0, blue));
  EXPECT_TRUE(near_f16(middle(), {0.125, 0.25, 0.5}));
}

TEST_P(Order, EffectsInterleave) {
  play(card(2, red) + card(0, blue));
  play(ribbon(1, green));
  EXPECT_TRUE(near_f16(middle(), {0.5, 0.25, 0.125}));
}

TEST_P(Order, AHigherOrderIsOnTopWhateverTheDepth) {
  play(card(-9, fmt::format("{}\norder = 1", red)) + card(9, fmt::format("{}\norder = -3", blue)));
  play(card(0, green));
  EXPECT_TRUE(near_f16(middle(), {0.5, 0.25, 0.125}));
}

TEST_P(Order, RisingOrdersDrawAFileAsItIsWritten) {
  play(card(9, "color = [1, 0, 0]") + card(0, "order = 1\nblend = 'alpha'\ncolor = [0, 0, 0, 0.75]") +
       card(-9, "order = 2\ncolor = [0, 1, 0]") +
       card(0, "order = 3\nblend = 'premultiplied'\ncolor = [0, 0, 2, 1]\nopacity = 0.5"));
  EXPECT_TRUE(near_f16(middle(), {0.125, 0.5, 1}));
}

TEST_P(Order, AnyMixOfKindsBlendsAndOrdersMatchesACpuReference) {
  struct Layer {
    int order;
    int z;
    dvec3 light;
    double alpha;
  };
  std::mt19937 random(14);  // NOLINT(bugprone-random-generator-seed): the same cases in every run.
  for (int round = 0; round < 6; ++round) {
    std::vector<Layer> layers;
    std::string effect;
    for (std::size_t i = 0; i < 12; ++i) {
      const bool is_additive = i % 2 == 1;
      const dvec3 color(random() % 2, random() % 2, 1);
      const Layer& layer =
          layers.emplace_back(Layer{static_cast<int>(random() % 5 / 4), static_cast<int>(random() % 7) - 3,
                                    0.25 * color, is_additive ? 0 : 0.25});
      effect += std::array{card, point, ribbon}.at(i % 3)(
          layer.z, fmt::format("blend = '{}'\ncolor = [{}, {}, 1, 0.25]\norder = {}", is_additive ? "add" : "alpha",
                               color.r, color.g, layer.order));
    }
    std::ranges::stable_sort(layers, {}, [](const Layer& layer) { return std::pair(layer.order, layer.z); });
    dvec3 expected(0);
    for (const Layer& layer : layers) expected = layer.light + ((1 - layer.alpha) * expected);
    EXPECT_TRUE(near(middle_of(effect), expected, 0.005)) << effect;
  }
}

TEST_P(Order, ATransparentMeshGoesBetweenWhatIsBehindItAndWhatIsInFront) {
  play(card(5, red) + mesh(0, green) + card(-5, blue));
  EXPECT_TRUE(near_f16(middle(), {0.5, 0.25, 0.125}));
  EXPECT_TRUE(near_f16(middle({.has_depth = true, .samples = 4, .reversed_depth = true}), {0.5, 0.25, 0.125}));
  engine.destroy(latest);
  EXPECT_TRUE(near_f16(middle_of(card(5, red) + mesh(0, fmt::format("{}\norder = 1", green)) + card(-5, blue)),
                       {0.25, 0.5, 0.125}));
}

TEST_P(Order, TheNearestOfSeveralTransparentMeshesIsOnTop) {
  EXPECT_TRUE(near_f16(middle_of(mesh(1, red) + mesh(-1, blue)), {0.5, 0, 0.25}));
  EXPECT_TRUE(near_f16(middle_of(mesh(-1, blue) + mesh(1, red) + mesh(0, green)), {0.5, 0.25, 0.125}));
}

TEST_P(Order, ParticlesGoBetweenTwoTransparentMeshes) {
  const dvec3 expected(0.5, 0.25, 0.125);
  EXPECT_TRUE(near_f16(middle_of(mesh(1, red) + card(0, green) + mesh(-1, blue)), expected));
  EXPECT_TRUE(near_f16(middle_of(mesh(0, blue) + card(0, green) + mesh(0, red)), expected));
  EXPECT_TRUE(
      near_f16(middle_of(mesh(1, red) + card(0, green) + mesh(5, fmt::format("{}\norder = -1", blue))), expected));
}

TEST_P(Order, InALiquidsPlaneTheLaterDrawIsOnTop) {
  const std::string white = card(0, "blend = 'alpha'");
  EXPECT_TRUE(near_f16(middle_of(liquid(0) + white), dvec3(1)));
  EXPECT_LT(middle_of(white + liquid(0)).r, 0.8);
}

TEST_P(Order, UnderMsaaNoBackgroundShowsRoundWhatIsInFrontOfSoftSmoke) {
  play(burst(1, "position = [32, 32, -9]", "blend = 'alpha'\nshape = 'square'\nsize = 99\nsoftness = 1") +
       mesh(0, "rotation = [0, 0, 10]"));
  const HdrImage image = draw({.has_depth = true, .samples = 4});
  for (const dvec3& pixel : image.pixels) ASSERT_TRUE(near_f16(pixel, dvec3(1)));
}

TEST_P(Order, ALiquidGoesBetweenThemToo) {
  for (const bool has_depth : {false, true}) {
    play(liquid(0));
    const Canvas canvas(gpu, {.has_depth = has_depth});
    const dvec3 alone = canvas.draw(*this, GetParam()).at(32, 32);
    const double alpha = canvas.read_alpha().at((32 * 64) + 32);
    engine.destroy(latest);
    ASSERT_TRUE(alpha > 0.3 && alpha < 0.9) << alpha;
    const dvec3 expected = dvec3(0.5, 0, 0) + (0.5 * (alone + ((1 - alpha) * dvec3(0, 0, 0.5))));
    EXPECT_TRUE(
        near(middle_of(card(20, red) + liquid(0) + card(-20, blue), {.has_depth = has_depth}), expected, 0.003));
    EXPECT_TRUE(near(
        middle_of(card(20, red) + liquid(0) + card(-20, blue) + mesh(-30, "blend = 'alpha'\ncolor = [0, 0, 0, 0.5]"),
                  {.has_depth = has_depth}),
        expected, 0.003));
  }
}

TEST_P(Order, OpaqueQuadsThatCrossAreSortedAtEachPixel) {
  const std::string_view keys = "blend = 'opaque'\nnormal = [{}, 0, 1]\ncolor = [{}, 0, {}]";
  play(card(0, fmt::format(fmt::runtime(keys), 0.5, 1, 0)) + card(0, fmt::format(fmt::runtime(keys), -0.5, 0, 1)));
  for (const std::uint32_t samples : {1U, 4U}) {
    const HdrImage image = draw({.has_depth = true, .samples = samples});
    EXPECT_TRUE(near_f16(image.at(29, 32), {1, 0, 0}));
    EXPECT_TRUE(near_f16(image.at(34, 32), {0, 0, 1}));
  }
}

INSTANTIATE_TEST_SUITE_P(Mode, Order, testing::ValuesIn(all_modes), mode_name);

}  // namespace
}  // namespace mote::test
