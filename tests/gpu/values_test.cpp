// Every form of value, and what expressions can read.
#include <algorithm>
#include <cmath>

#include "support/hdr_image.hpp"
#include "support/host.hpp"

namespace mote::test {
namespace {

struct Values : GpuTest {
  /// Particles at their birth, with `attributes` as the lines of that table.
  ParticleSnapshot born_with(std::string_view attributes, std::uint32_t count = 10'000) {
    play(fmt::format("[[emitter]]\nbursts = [{{ count = {} }}]\ndraw = []\n[emitter.attributes]\n{}", count,
                     attributes));
    return particles();
  }
};

TEST_F(Values, ConstantsAreReadAsWritten) {
  const Particle p = born_with(R"(
    whole = 2
    flat = [1, 2.5]
    bright = [4, 0.65, 0.25, 0.5]
    hex = "#ffa64080")",
                               1)
                         .at(0);
  EXPECT_EQ(p["whole"], 2);
  EXPECT_TRUE(near(p.vector("flat"), {1, 2.5, 0}, 0));
  EXPECT_TRUE(near(p.color("bright"), {4, 0.65, 0.25}, 1e-7));
  EXPECT_EQ(p["bright.a"], 0.5);
  EXPECT_TRUE(near(p.color("hex"), {1, linear_from_srgb(0xa6 / 255.0), linear_from_srgb(0x40 / 255.0)}, 1e-7));
  EXPECT_NEAR(p["hex.a"], 128 / 255.0, 1e-7);
}

TEST_F(Values, RangesOfNumbersAndVectorsAreUniformInEachComponent) {
  const ParticleSnapshot snapshot = born_with("n = { min = -3, max = 5 }\nv = { min = [0, 10, -1], max = [1, 20, 1] }");
  EXPECT_TRUE(is_uniform(snapshot, column("n"), -3, 5));
  EXPECT_TRUE(is_uniform(snapshot, column("v.x"), 0, 1));
  EXPECT_TRUE(is_uniform(snapshot, column("v.y"), 10, 20));
  EXPECT_TRUE(is_uniform(snapshot, column("v.z"), -1, 1));
  EXPECT_NEAR(correlation(snapshot, column("v.x"), column("v.y")), 0, 0.05);
}

TEST_F(Values, ColoursRangeAlongTheLineUnlessPerChannel) {
  const ParticleSnapshot snapshot = born_with(R"(
    line = { min = "#ff0000", max = "#0000ff" }
    cube = { min = "#ff0000", max = "#0000ff", per_channel = true })");
  EXPECT_TRUE(is_uniform(snapshot, column("line.r"), 0, 1));
  EXPECT_LT(max_abs(snapshot, [](const Particle& p) { return p["line.r"] + p["line.b"] - 1; }), 1e-6);
  EXPECT_TRUE(is_uniform(snapshot, column("cube.b"), 0, 1));
  EXPECT_NEAR(correlation(snapshot, column("cube.r"), column("cube.b")), 0, 0.05);
}

TEST_F(Values, RangesAndRandomAreFixedForLifeWhileRandomStepIsNot) {
  play(stream("20_000", R"toml(
    lifetime = { min = 0.05, max = 0.5 }
    attributes = { ranged = 0, fixed = 0, fresh = 0 }
    update = [{ type = "set", ranged = { min = 0, max = 1 }, fixed = "random()", fresh = "random_step()" }])toml"));
  run(0.3);
  std::map<std::uint32_t, Particle> before;
  for (const Particle& p : particles()) before[p.id] = p;
  // Deaths move the survivors to other slots meanwhile.
  run(0.1);
  ParticleSnapshot snapshot = particles();
  std::erase_if(snapshot, [&](const Particle& p) { return !before.contains(p.id); });
  for (const char* name : {"ranged", "fixed"}) {
    EXPECT_EQ(max_abs(snapshot, [&](const Particle& p) { return p[name] - before[p.id][name]; }), 0) << name;
    EXPECT_TRUE(is_uniform(snapshot, column(name), 0, 1)) << name;
  }
  EXPECT_NEAR(correlation(snapshot, column("fresh"), [&](const Particle& p) { return before[p.id]["fresh"]; }), 0,
              0.08);
}

TEST_F(Values, ACurveIsPiecewiseLinearClampedAndCanJump) {
  const ParticleSnapshot snapshot = born_with(R"toml(
    y0 = { curve = [[2, 10], [4, 20], [8, 0], [8, 7], [10, 9]], by = "p.id" }
    single = { curve = [[0.5, 3]], by = "p.id" })toml",
                                              12);
  const std::vector<double> expected{10, 10, 10, 15, 20, 15, 10, 5, 7, 8, 9, 9};
  EXPECT_LT(max_abs(snapshot, [&](const Particle& p) { return p["y0"] - expected.at(p.id); }), 1e-5);
  EXPECT_EQ(max_abs(snapshot, [](const Particle& p) { return p["single"] - 3; }), 0);
}

TEST_F(Values, ACurveUsesNormalisedAgeByDefault) {
  play(stream("100", R"(
    lifetime = { min = 1, max = 2 }
    attributes = { v = [0, 0, 0] }
    update = [{ type = "set", v = { curve = [[0, [1, 0, 0]], [1, [0, 4, 0]]] } }])"));
  run(1.5);
  const auto error = [](const Particle& p) {
    const double lived = p.age / p.lifetime;
    return glm::distance(p.vector("v"), dvec3(1 - lived, 4 * lived, 0));
  };
  EXPECT_LT(max_abs(particles(), error), 1e-5);
}

TEST_F(Values, FormsNest) {
  const ParticleSnapshot snapshot = born_with(R"toml(
    base = { min = 1, max = 2 }
    parts = [{ min = 2, max = 3 }, "p.base * 2", { curve = [[0, 0], [4, 1]], by = "p.base" }]
    between = { min = "p.base", max = { curve = [[0, 1], [10, 11]], by = "p.base" } }
    knots = { curve = [[0, { min = 0, max = 4 }], [1, "p.base"]], by = 0.5 }
    scaled = { curve = [[0, 1], [1, 0]], by = 0.25, times = { min = 4, max = 8 } }
    twice = { min = 1, max = 1, times = { min = 2, max = 2, times = "p.base" } }
    stretched = { min = 1, max = 1, times = [1, 2, 3] }
    brighter = { curve = [[0, [1, 2, 3, 0.5]]], times = 2 })toml");
  EXPECT_TRUE(is_uniform(snapshot, column("parts.x"), 2, 3));
  EXPECT_EQ(max_abs(snapshot, [](const Particle& p) { return p["parts.y"] - (2 * p["base"]); }), 0);
  EXPECT_LT(max_abs(snapshot, [](const Particle& p) { return p["parts.z"] - (p["base"] / 4); }), 1e-6);
  EXPECT_TRUE(is_uniform(snapshot, [](const Particle& p) { return p["between"] - p["base"]; }, 0, 1));
  EXPECT_TRUE(is_uniform(snapshot, [](const Particle& p) { return (2 * p["knots"]) - p["base"]; }, 0, 4));
  EXPECT_TRUE(is_uniform(snapshot, column("scaled"), 3, 6));
  EXPECT_LT(max_abs(snapshot, [](const Particle& p) { return p["twice"] - (2 * p["base"]); }), 1e-5);
  EXPECT_TRUE(near(snapshot[0].vector("stretched"), {1, 2, 3}, 1e-6));
  EXPECT_TRUE(near(snapshot[0].color("brighter"), {2, 4, 6}, 0));
  EXPECT_EQ(snapshot[0]["brighter.a"], 0.5);
}

TEST_F(Values, AnExpressionIsConvertedToTheTypeThatItsKeyNeeds) {
  play(burst(3, R"toml(
    lifetime = "p.id + 1u"
    position = "vec2(1, 2)"
    velocity = "p.id"
    attributes = { flag = "p.id == 2u", tint = [0, 0, 0, 0], grey = [0, 0, 0, 0] }
    spawn = [{ type = "set", tint = "vec3i(1, 2, 3)", grey = "0.25", when = "p.id" }])toml"));
  const ParticleSnapshot snapshot = particles();
  const Particle& p = snapshot.at(2);
  EXPECT_EQ(p.lifetime, 3);
  EXPECT_TRUE(near(p.position, {1, 2, 0}, 0));
  EXPECT_TRUE(near(p.velocity, {2, 2, 2}, 0));
  EXPECT_EQ(p["flag"], 1);
  EXPECT_TRUE(near(p.color("tint"), {1, 2, 3}, 0));
  EXPECT_TRUE(near(p.color("grey"), dvec3(0.25), 0));
  EXPECT_EQ(p["grey.a"], 1);
  EXPECT_EQ(snapshot[0]["grey.a"], 0);
}

TEST_F(Values, ExpressionsReadTheClockAndTheInputs) {
  play("steps_per_second = 8" + burst(1, R"toml(
    attributes = { clock = [0, 0], screen = [0, 0], aim = [0, 0], aiming = 0 }
    update = [{ type = "set", clock = ["time", "dt"], screen = "viewport", aim = "pointer", aiming = "pointer_active" }])toml"));
  inputs = {.viewport = {640, 360}, .pointer = Vec3{1, 2, 3}};
  frame(0.25);
  const Particle p = particles().at(0);
  EXPECT_TRUE(near(p.vector("clock"), {0.25, 0.125, 0}, 1e-7));
  EXPECT_TRUE(near(p.vector("screen"), {640, 360, 0}, 0));
  EXPECT_TRUE(near(p.vector("aim"), {1, 2, 3}, 0));
  EXPECT_EQ(p["aiming"], 1);
  inputs.pointer.reset();
  frame(0.125);
  EXPECT_EQ(particles().at(0)["aiming"], 0);
}

TEST_F(Values, TheRangesOfRatesAndBurstsAreSampledOncePerInstance) {
  const EffectId effect =
      load(stream("{ min = 100, max = 1000 }") + stream("0",
                                                        "lifetime = 5\nbursts = [{ time = { min = 0.1, max = 0.4 }, "
                                                        "count = { min = 10, max = 1000 } }]"));
  const InstanceId other = spawn(effect);
  spawn(effect);
  run(0.5);
  const auto half = static_cast<double>(counts().spawned);
  const std::uint64_t burst_size = counts(latest, 1).spawned;
  run(0.5);
  EXPECT_NEAR(static_cast<double>(counts().spawned), 2 * half, 2);
  EXPECT_NE(counts().spawned, counts(other).spawned);
  EXPECT_GE(burst_size, 10);
  EXPECT_EQ(counts(latest, 1).spawned, burst_size);
  EXPECT_NE(counts(other, 1).spawned, burst_size);
}

using Params = GpuTest;

TEST_F(Params, MixedWidthsOnThreeInstancesReadBackExactly) {
  const EffectId effect = load("params = { a = 0, b = [0, 0, 0], c = 0, d = [0, 0, 0], e = [0, 0, 0, 0] }" +
                               burst(1,
                                     "attributes = { a = 'params.a', b = 'params.b', c = 'params.c', "
                                     "d = 'params.d', e = 'params.e' }"));
  std::map<InstanceId, std::vector<float>> given;
  for (const float base : {0.1F, -1e20F, 3e-9F}) {
    std::vector<float>& v = given[spawn(effect)];
    for (int i = 1; i <= 12; ++i) v.push_back(base * static_cast<float>(i));
    set("a", {v[0]});
    set("b", {v[1], v[2], v[3]});
    set("c", {v[4]});
    set("d", {v[5], v[6], v[7]});
    set("e", {v[8], v[9], v[10], v[11]});
  }
  frame(0);
  for (const auto& [instance, values] : given) {
    const Particle p = particles(instance).at(0);
    EXPECT_TRUE(std::ranges::equal(p.row.last(values.size()), values));
  }
}

TEST_F(Params, AChangeReachesUpdatesAndNewBirthsButNotOldOnes) {
  play("params.heat = { default = 1, min = 0, max = 3 }" + stream("10", R"(
    lifetime = "params.heat"
    capacity = 100
    attributes = { at_birth = "params.heat", now = 0 }
    update = [{ type = "set", now = "params.heat" }])"));
  set("heat", {3});
  frame(0.1);
  const ParticleSnapshot snapshot = particles();
  EXPECT_EQ(snapshot.at(0)["at_birth"], 1);
  EXPECT_EQ(snapshot.at(0).lifetime, 1);
  EXPECT_EQ(snapshot.at(0)["now"], 3);
  EXPECT_EQ(snapshot.at(1)["at_birth"], 3);
}

TEST_F(Params, ABadOneIsRefusedAndChangesNothing) {
  spawn(load("params.heat = { default = 1, min = 0, max = 3 }" + burst(1, "attributes = { heat = 'params.heat' }")));
  EXPECT_TRUE(refused(engine.set_param(latest, "haet", std::vector{2.0F}), "'heat'"));
  EXPECT_TRUE(refused(engine.set_param(latest, "heat", std::vector{2.0F, 2.0F}), "1 number"));
  EXPECT_TRUE(refused(engine.set_param(latest, "heat", std::vector{4.0F}), "from 0 to 3"));
  EXPECT_TRUE(refused(engine.set_param(latest, "heat", std::vector{std::nanf("")}), "finite"));
  frame(0);
  EXPECT_EQ(particles().at(0)["heat"], 1);
}

}  // namespace
}  // namespace mote::test
