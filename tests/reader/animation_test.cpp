// Eased curves, and the values of [view] and [params] that the CPU evaluates.
#include "effect/animation.hpp"

#include <algorithm>
#include <cmath>
#include <random>

#include "mote/curve.hpp"
#include "support.hpp"

namespace mote::test {
namespace {

using ::testing::FloatNear;
using ::testing::Pointwise;

Scene animated_scene(const std::string& toml, double time, const std::vector<glm::vec4>& params = {}) {
  const Effect effect = effect_of("emitter = [{}]\n" + toml);
  Scene scene = effect.scene;
  effect.animation->animate(scene, time, params);
  return scene;
}

/// Through a key whose range is wide and signed. It starts at 0.
float cpu_value_of(const std::string& expression, double time) {
  return animated_scene(fmt::format("view.lights = [{{ position = ['{}', 0, 0] }}]", expression), time)
      .lights.at(0)
      .position[0];
}

TEST(Easing, EachEaseHasItsClosedForm) {
  const std::array<float, 2> knots{1, 3};
  const std::array<float, 2> values{10, 18};
  const std::array expected{12.0F, 10.5F, 13.5F, 11.25F, 11.25F, 10.0F};
  for (std::size_t i = 0; i < ease_names.size(); ++i) {
    const auto ease = static_cast<Ease>(i);
    EXPECT_FLOAT_EQ(sample_curve(ease, knots, values, 1.5F), expected.at(i)) << ease_names.at(i);
    EXPECT_EQ(sample_curve(ease, knots, values, -5), 10);
    EXPECT_EQ(sample_curve(ease, knots, values, 3), 18);
  }
}

TEST(Easing, ASplineReproducesAParabolaAwayFromItsEnds) {
  const std::array<float, 4> knots{2, 3, 5, 5.5F};
  const std::array<float, 4> squares{4, 9, 25, 30.25F};
  EXPECT_NEAR(sample_curve(Ease::smooth, knots, squares, 3.7F), 3.7 * 3.7, 1e-5);
}

TEST(Easing, ASplineIsMonotoneOnEachSpanAndHasNoCorners) {
  std::mt19937 random(3);  // NOLINT(bugprone-random-generator-seed): the same cases in every run.
  std::uniform_real_distribution<float> unit;
  for (int n = 0; n < 100; ++n) {
    std::vector<float> knots{0};
    std::vector<float> values{unit(random)};
    for (int i = 0; i < 5; ++i) {
      knots.push_back(knots.back() + 0.5F + unit(random));
      values.push_back(unit(random));
    }
    const auto at = [&](float x) { return sample_curve(Ease::smooth, knots, values, x); };
    for (std::size_t i = 0; i + 1 < knots.size(); ++i) {
      ASSERT_EQ(at(knots[i]), values[i]);
      constexpr float h = 1e-3F;
      ASSERT_NEAR((at(knots[i] + h) - values[i]) / h, (values[i] - at(knots[i] - h)) / h, 0.03);
      const auto along = [&](int k) { return at(std::lerp(knots[i], knots[i + 1], static_cast<float>(k) / 20)); };
      for (int k = 0; k < 20; ++k) ASSERT_GE((along(k + 1) - along(k)) * (values[i + 1] - values[i]), -1e-7F);
    }
  }
}

TEST(Easing, ALinearEaseChangesNoCodeAndAnUnknownOneIsLocated) {
  const auto code = [](std::string_view ease) {
    return wgsl_of(effect_of(fmt::format("[[emitter]]\ndraw.size = {{ curve = [[0, 1], [1, 2]]{} }}", ease)));
  };
  EXPECT_EQ(code(", ease = 'linear'"), code(""));
  EXPECT_NE(code(", ease = 'in'"), code(""));
  expect_emitter_problem("draw.size = { curve = [[0, 1]], ease = §'inout' }", "did you mean 'in_out'?");
}

TEST(Animation, AFileOfConstantsHasNone) {
  EXPECT_EQ(effect_of("emitter = [{}]\nparams.a = 2\nview = { exposure = 2, camera.orbit = 0 }").animation, nullptr);
}

TEST(Animation, EveryPartOfTheViewFollowsTheTimeAndTheParams) {
  const std::string view = R"toml(
    params = { gain = 2, tint = "#fff" }
    [view]
    exposure = "1 + time * params.gain"
    trail = { curve = [[0, 0], [4, 1]] }
    background = { curve = [[0, 0], [4, "params.tint"]], times = 2 }
    camera = { eye = [0, "time", 5], focus = "time + 1", fov = { curve = [[0, 20], [4, 60]], ease = "in" } }
    light.ambient = "time"
    fog.density = { curve = [[0, 0], [1, 8]], by = "params.gain / 4" }
    lights = [{ range = 7 }, { type = "spot", position = "vec2f(time, -time)", angle = "10 * time" }]
    solids = [{ type = "plane" }, { type = "sphere", radius = "time / 4" }])toml";
  const Scene start = effect_of("emitter = [{}]\n" + view).scene;
  EXPECT_EQ(start.exposure, 1);
  EXPECT_EQ(start.fog.density, 4);
  const Scene scene = animated_scene(view, 2, {glm::vec4(3), glm::vec4(1, 2, 3, 1)});
  EXPECT_EQ(scene.exposure, 7);
  EXPECT_EQ(scene.trail, 0.5F);
  EXPECT_EQ(scene.background, (Vec3{1, 2, 3}));
  EXPECT_EQ(scene.camera, (Camera{.eye = {0, 2, 5}, .fov = 30, .focus = 3}));
  EXPECT_EQ(scene.light, (Lighting{.ambient = {2, 2, 2}}));
  EXPECT_EQ(scene.fog.density, 6);
  EXPECT_THAT(scene.lights,
              ElementsAre(Light{.range = 7}, Light{.type = Light::Type::spot, .position = {2, -2, 0}, .angle = 20}));
  EXPECT_EQ(scene.solids.at(1).radius, 0.5);
}

TEST(Animation, AnOrbitStartsAtTheEyeAndTimeIncludesTheWarmUp) {
  const std::string view =
      "warm_up = 2\nview = { exposure = 'time', camera = { eye = [1, 2, 4], target = [1, 0, 0], orbit = 30 } }";
  EXPECT_EQ(effect_of("emitter = [{}]\n" + view).scene.camera.eye, (Vec3{1, 2, 4}));
  EXPECT_EQ(effect_of("emitter = [{}]\n" + view).scene.exposure, 2);
  for (const double time : {3.0, 3 + 12e6})
    EXPECT_THAT(animated_scene(view, time).camera.eye, Pointwise(FloatNear(1e-6F), Vec3{5, 2, 0}));
}

TEST(Animation, ExpressionsFollowWgslsRunTimeRules) {
  EXPECT_EQ(cpu_value_of("select(7, log(time - 5), time > 5)", 2), 7);
  EXPECT_EQ(cpu_value_of("f32(time > 5 && time < 9) + 2 * f32(time < 5 || time > 9)", 2), 2);
  EXPECT_EQ(cpu_value_of("min(1 / (time - 2), 9)", 2), 9);
  EXPECT_EQ(cpu_value_of("f32(7 / i32(time - 2)) + f32(3u << u32(time * 16.5))", 2), 13);
  EXPECT_EQ(cpu_value_of("array(4.0, 5.0, 6.0)[u32(time)]", 50), 6);
  EXPECT_EQ(cpu_value_of("clamp(time, time, 1)", 2), 1);
  EXPECT_NEAR(cpu_value_of("rotate(vec3(0, 0, 2), vec3f(0, 15 * time, 0)).x + sin(TAU * time / 8)", 2), 2, 1e-6);
}

TEST(Animation, ResultsAreKeptValid) {
  EXPECT_EQ(cpu_value_of("3 + sqrt(1 - time)", 2), 4) << "as at the start";
  EXPECT_EQ(cpu_value_of("1 / time", 0), 0) << "the default";
  EXPECT_EQ(cpu_value_of("bitcast<f32>(0x3f800000u << u32(time)) * 1e9", 1), 1e9);
  EXPECT_EQ(cpu_value_of("bitcast<f32>(0x3f800000u | (u32(time) << 30))", 1), 1);
  const Scene scene = animated_scene(R"toml([view]
    exposure = "-time"
    camera = { eye = ["1 - time", 0, 0], fov = "500 * time" }
    light.direction = [0, "time - 1", 0]
    solids = [{ type = "plane", normal = "0 * time" }])toml",
                                     1);
  EXPECT_EQ(scene.exposure, 0);
  EXPECT_EQ(scene.camera, (Camera{.eye = {1, 0, 0}, .fov = 179}));
  EXPECT_EQ(scene.light, (Lighting{.direction = {0, -1, 0}}));
  EXPECT_EQ(scene.solids.at(0).normal, Solid().normal);
}

TEST(Animation, AParamHasTheTypeAndTheFirstValueOfItsDefault) {
  const Effect effect = effect_of(R"toml(emitter = [{}]
    [params]
    plain = 1
    pulse = { default = "5 * cos(time)", max = 3 }
    path = "vec2f(1, time + 2)"
    tint = { curve = [[0, "#ff000000"], [1, "#fff"]] })toml");
  EXPECT_FALSE(effect.params.at(0).is_animated);
  EXPECT_TRUE(effect.params.at(1).is_animated);
  EXPECT_THAT(effect.params.at(1).value, ElementsAre(3));
  EXPECT_THAT(effect.params.at(2).value, ElementsAre(1, 2, 0));
  EXPECT_THAT(effect.params.at(3).value, ElementsAre(1, 0, 0, 0));
}

TEST(Animation, WhatTheCpuCannotEvaluateIsLocated) {
  const auto expect = [](const std::string& marked, std::string_view words) {
    expect_problem("emitter = [{}]\n" + marked, words);
  };
  expect("view.exposure = '1 + §p.age'", "[view] can read only time and params, and not 'p'");
  expect("view.camera.eye = '§pointer'", "not 'pointer'");
  expect("view.bloom = '§random()'", "write noise(vec3f(time))");
  expect("view.bloom = 'params.§gain'", "unknown param 'gain'");
  expect("view.bloom = §{ min = 0, max = 1 }", "a random range cannot go here");
  expect("view.bloom = '§modf(time).fract'", "evaluated on the CPU");
  expect("view.bloom = '§vec3f(time)'", "expected a number");
  expect("view.background = §'red'", "is not a colour");
  expect("view.light.direction = { curve = [[0, 1]], §speed = 2 }", "unknown key 'speed'");
  expect("view.camera.fov = { curve = [[0, 50], [1, §200]] }", "at most 179");
  expect("view.camera.orbit = §'time'", "expected a number");
  expect("view.lights = [§{ type = 'spot', direction = 0 }]", "cannot be zero");
  expect("params = { a = 1, b = '§params.a' }", "a param's default can read only time");
}

}  // namespace
}  // namespace mote::test
