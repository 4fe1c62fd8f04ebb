// Modules that users write, and where mistakes in their WGSL are reported.
#include "support/host.hpp"

namespace mote::test {
namespace {

using UserModule = GpuTest;

TEST_F(UserModule, OneThatReturnsAForceIsSummedWithTheRest) {
  texts["wind.wgsl"] = R"(//! keys.push = { default = [2, 0, 0] }
//! keys.gain = { default = 1 }
fn wind(p: Particle, push: vec3f, gain: f32) -> Force {
  return Force(push * gain * params.weather, 0.0);
})";
  play("modules = ['wind.wgsl']\nparams.weather = 3" + burst(1, R"(
    lifetime = 2
    update = [{ type = "wind" }, { type = "gravity" }, { type = "wind", push = [0, 0, 1], gain = "2" }])"));
  run(1);
  EXPECT_TRUE(near(particles().at(0).position, {3, -9.81 / 2, 3}, 1e-4));
}

TEST_F(UserModule, OneThatReturnsAParticleWorksInBothListsWithEveryTypeOfKey) {
  texts["mark.wgsl"] = R"(
fn mark(particle: Particle, amount: f32, times: u32, ends: bool, cells: vec3u, tint: vec4f) -> Particle {
  var p = particle;
  p.target += amount * f32(times);
  p.position = vec3f(cells) * tint.rgb * tint.a;
  p.alive = !ends;
  return p;
})";
  play("modules = ['mark.wgsl']" + burst(2, R"(
    attributes = { target = 1 }
    spawn = [{ type = "mark", amount = 50, times = 2, ends = false, cells = [1, 1], tint = 0 }]
    update = [{ type = "mark", amount = 1, times = 1, ends = "p.id == 0u", cells = [2, 4, 6], tint = [1, 2, 3, 0.5] }])"));
  frame(0.1);
  const ParticleSnapshot snapshot = particles();
  ASSERT_EQ(snapshot.size(), 1);
  EXPECT_EQ(snapshot[0]["target"], 1 + 100 + 7);
  EXPECT_TRUE(near(snapshot[0].position, {1, 4, 9}, 0));
}

TEST_F(UserModule, ItsOwnNamesClashWithNobodyElses) {
  for (const auto& [name, axis] : {std::pair("east", "1, 0, 0"), std::pair("north", "0, 2, 0")}) {
    texts[fmt::format("{}.wgsl", name)] = fmt::format(R"(
struct Block {{ way: vec3f }}
const TAU = Block(vec3f({1}));
fn hash() -> vec3f {{ return TAU.way; }}
fn {0}(p: Particle) -> Force {{ return Force(hash(), 0.0); }})",
                                                      name, axis);
  }
  play("modules = ['east.wgsl', 'north.wgsl']" + burst(1, "update = [{ type = 'east' }, { type = 'north' }]"));
  run(0.5);
  EXPECT_TRUE(near(particles().at(0).velocity, {0.5, 1, 0}, 1e-5));
}

TEST_F(UserModule, ItOverridesABuiltInOneOfTheSameName) {
  texts["gravity.wgsl"] = "fn gravity(p: Particle) -> Force { return Force(vec3f(2, 0, 0), 0.0); }";
  play("modules = ['gravity.wgsl']" + burst(1, "update = [{ type = 'gravity' }]"));
  run(0.5);
  EXPECT_TRUE(near(particles().at(0).velocity, {1, 0, 0}, 1e-5));
}

TEST_F(UserModule, EachUseAndEachCallHasRandomNumbersOfItsOwn) {
  texts["roll.wgsl"] = R"(
fn roll(particle: Particle) -> Particle {
  var p = particle;
  p.velocity = p.position;
  p.position = vec3f(random(), random(), 0.0);
  return p;
})";
  play("modules = ['roll.wgsl']" + burst(50'000, "spawn = [{ type = 'roll' }, { type = 'roll' }]"));
  const ParticleSnapshot snapshot = particles();
  EXPECT_TRUE(is_uniform(snapshot, column("x"), 0, 1));
  for (const char* other : {"y", "vx", "vy"}) EXPECT_NEAR(correlation(snapshot, column("x"), column(other)), 0, 0.02);
}

TEST_F(UserModule, SinesOfLargeAnglesAreAccurateAndSmallAnglesAreLeftAlone) {
  texts["wave.wgsl"] = R"(
fn wave(particle: Particle) -> Particle {
  var p = particle;
  p.velocity = cos(vec3f(1, -1, 0.5) * p.angle);
  p.small = reduced_angle_f32(f32(p.id) * 1e-9);
  return p;
})";
  play("modules = ['wave.wgsl']" + burst(500, R"toml(
    attributes = { angle = "f32(p.id) * 541.25", wave = "sin(p.angle)", small = 0 }
    spawn = [{ type = "wave" }])toml"));
  const ParticleSnapshot snapshot = particles();
  ASSERT_EQ(snapshot.size(), 500);
  for (std::size_t i = 0; i < snapshot.size(); ++i) {
    const double angle = static_cast<double>(i) * 541.25;
    constexpr double wgsl_tolerance = 1.0 / 2048;
    EXPECT_NEAR(snapshot[i]["wave"], std::sin(angle), 2 * wgsl_tolerance);
    EXPECT_TRUE(
        near(snapshot[i].velocity, {std::cos(angle), std::cos(angle), std::cos(angle / 2)}, 2 * wgsl_tolerance));
    EXPECT_EQ(snapshot[i]["small"], static_cast<float>(i) * 1e-9F);
  }
}

using BuiltInFunctions = GpuTest;

TEST_F(BuiltInFunctions, WorkInExpressionsAndOnPlainNumbers) {
  const std::map<std::string, double> values{
      {"modf(time + 2.25).fract", 0.25},
      {"modf(vec2(1.5, 2.5)).whole.y", 2},
      {"frexp(time + 12).exp", 4},
      {"transpose(mat2x3f(1, 2, 3, 4, 5, 6 + time))[2].x", 3},
      {"dot4U8Packed(p.id + 0x0203u, 0x0405u)", 23},
      {"unpack4xU8(pack4xU8(vec4u(p.id, 7, 8, 9))).z", 8},
      {"mix(1 / 2, 4, 0.25)", 1},
      {"smoothstep(0, 2, 1)", 0.5},
      {"distance(vec2(3, 0), vec2(0, 4))", 5},
  };
  std::string attributes;
  int count = 0;
  for (const auto& [text, value] : values) attributes += fmt::format("attributes.a{} = '{}'\n", count++, text);
  play(burst(1, attributes));
  const ParticleSnapshot snapshot = particles();
  count = 0;
  for (const auto& [text, value] : values)
    EXPECT_NEAR(snapshot.at(0)[fmt::format("a{}", count++)], value, 1e-5) << text;
}

struct ShaderError : GpuTest {
  testing::AssertionResult is_reported_once(std::string_view effect, std::string_view file, std::uint32_t line) {
    const Diagnostics problems = try_load(effect).problems();
    return testing::AssertionResult(problems.size() == 1 && problems[0].file == file && problems[0].line == line &&
                                    !problems[0].excerpt.empty())
           << to_string(problems);
  }
};

TEST_F(ShaderError, InAnExpressionItIsAtTheLineOfTheEffect) {
  for (const char* line : {
           "rate = 'time * u32(time)'",
           "lifetime = 'p.id * 1.5'",
           "lifetime = '01'",
           "velocity = 'cross(vec3f(time), 1.0)'",
           "attributes = { a = 'sqrt(p.id)' }",
           "update = [{ type = 'kill', when = 'p.age && true' }]",
           "update = [{ type = 'drag', rate = { min = 0, max = 'clamp(p.age)' } }]",
           "draw = { color = 'vec3f(p.age, p.age)' }",
       }) {
    EXPECT_TRUE(is_reported_once(fmt::format("[[emitter]]\ncapacity = 1\n\n{}\nname = 'a'\n", line), "test.toml", 4))
        << line;
  }
}

TEST_F(ShaderError, InAnExpressionOfSeveralLinesItIsAtTheLineAtFault) {
  EXPECT_TRUE(is_reported_once("[[emitter]]\nposition = '''\n  p.age +\n  sqrt(p.id)\n'''\n", "test.toml", 4));
}

TEST_F(ShaderError, InAModuleItIsAtTheLineOfThatFile) {
  for (const char* line : {
           "let a = nowhere;",
           "let a: u32 = p.age;",
           "let a = p.colour;",
           "let a = (1.0;",
           "let a = p.position * p.id;",
           "p.position = 1.0;",
           "double(&p.age);",
           "p.position.xy = vec2f();",
       }) {
    texts["broken.wgsl"] = fmt::format(R"(//! help = "Has a mistake."
/* A comment
   of two lines. */
fn double(x: ptr<function, f32>) {{ *x *= 2.0; }}
fn broken(particle: Particle) -> Particle {{
  var p = particle;
  {}
  return p;
}})",
                                       line);
    EXPECT_TRUE(
        is_reported_once("modules = ['broken.wgsl']" + burst(1, "update = [{ type = 'broken' }]"), "broken.wgsl", 7))
        << line;
  }
}

TEST_F(ShaderError, ItLeavesTheEngineRunning) {
  play(stream("60"));
  EXPECT_FALSE(try_load(burst(1, "position = 'sqrt(p.id)'")));
  run(0.5);
  EXPECT_EQ(counts().alive, 31);
}

}  // namespace
}  // namespace mote::test
