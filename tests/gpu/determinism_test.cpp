// What the state depends on: the file, the seed and the inputs, and nothing else.
#include <random>

#include "support/host.hpp"

namespace mote::test {
namespace {

using Determinism = GpuTest;

constexpr std::string_view busy_emitter = R"toml(
  lifetime = { min = 0.5, max = 3 }
  attributes = { walk = 0 }
  position = "vec3f(sin(time), 0, 0)"
  spawn = [{ type = "sphere" }, { type = "radial_velocity", speed = { min = 1, max = 2 } }]
  update = [
    { type = "gravity" },
    { type = "drag", rate = { min = 0, max = 2 } },
    { type = "turbulence", strength = 5 },
    { type = "bounds", min = -2, max = 2, bounce = 0.7 },
    { type = "set", walk = "p.walk + random_step()" },
    { type = "kill", when = "random_step() < 0.002" },
  ])toml";

TEST_F(Determinism, TheFrameRateChangesNoBit) {
  const EffectId effect = load(stream("100", busy_emitter));
  const auto after_ten_seconds = [&](double fps) {
    engine.destroy(latest);
    spawn(effect, {.seed = 1});
    run(10, fps);
    EXPECT_EQ(counts().spawned, 1001) << fps << " fps";
    return particles();
  };
  const ParticleSnapshot expected = after_ten_seconds(60);
  for (const double fps : {30, 144, 240}) EXPECT_TRUE(same_bits(after_ten_seconds(fps), expected)) << fps << " fps";
}

TEST_F(Determinism, UnevenFramesAndPausesChangeNoBit) {
  play(stream("3000", busy_emitter));
  run(2);
  const ParticleSnapshot expected = particles();

  unwrap(engine.restart(latest));
  std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed): a failure must repeat.
  double left = 2;
  while (left > 0) {
    const double seconds = std::min(left, static_cast<double>(random() % 8) * 0.0071);
    frame(seconds);
    left -= seconds;
  }
  EXPECT_TRUE(same_bits(particles(), expected));
}

TEST_F(Determinism, AnotherEngineGivesTheSameBits) {
  const auto outcome = [](Host& host) {
    host.play(stream("20_000", busy_emitter));
    host.run(1);
    return host.particles();
  };
  Host other(gpu);
  EXPECT_TRUE(same_bits(outcome(*this), outcome(other)));
}

TEST_F(Determinism, InstancesDifferUnlessTheirSeedsAreTheSame) {
  const EffectId effect = load("seed = 7" + burst(1000, "spawn = [{ type = 'box' }]"));
  const InstanceId first = spawn(effect);
  const InstanceId second = spawn(effect);
  const InstanceId seeded = spawn(effect, {.seed = 7});
  frame(0);
  EXPECT_TRUE(same_bits(particles(first), particles(seeded)));
  const ParticleSnapshot other = particles(second);
  EXPECT_EQ(fraction(particles(first), [&](const Particle& p) { return p.position == other.at(p.id).position; }), 0);
}

TEST_F(Determinism, AnEmitterIsNotChangedByThoseAroundIt) {
  const std::string named = burst(500, "name = 'sparks'\nspawn = [{ type = 'sphere' }]");
  const InstanceId alone = play(named);
  const InstanceId second = play(burst(500, "spawn = [{ type = 'sphere' }]") + named);
  EXPECT_TRUE(same_bits(particles(alone), particles(second, 1)));
  EXPECT_FALSE(same_bits(particles(second, 0), particles(second, 1)));
}

using LateClock = GpuTest;
constexpr double late = 100'000;

TEST_F(LateClock, BirthsAndMotionAreTheSameAsAtZero) {
  const EffectId effect = load(stream("4000", R"(
    lifetime = { min = 0.2, max = 1 }
    spawn = [{ type = "sphere" }, { type = "radial_velocity" }]
    update = [{ type = "gravity" }, { type = "drag" }, { type = "attract" }])"));
  const InstanceId early = spawn(effect, {.seed = 3});
  spawn(effect, {.seed = 3, .start_time = late});
  run(1);
  EXPECT_TRUE(same_bits(particles(), particles(early)));
}

TEST_F(LateClock, DrivesTimeAndBursts) {
  play(stream("0", R"(
    attributes = { born = "time" }
    bursts = [{ time = 0, count = 1 }, { time = 100_000.5, count = 2 }])"),
       {.start_time = late});
  run(0.6);
  const ParticleSnapshot snapshot = particles();
  EXPECT_EQ(snapshot.size(), 2);
  EXPECT_LT(max_abs(snapshot, [](const Particle& p) { return p["born"] - (late + 0.5); }), 0.01);
}

TEST_F(LateClock, RandomnessIsStillFreshEachStep) {
  // At this rate, neighbouring steps have the same time as an f32.
  play("steps_per_second = 1000" + stream("0", R"toml(
    bursts = [{ time = 100_000, count = 50_000 }]
    attributes = { now = 0, before = 0 }
    update = [{ type = "set", now = "random_step()", before = "p.now" }])toml"),
       {.start_time = late});
  for (int step = 0; step < 4; ++step) {
    frame(0.001);
    const ParticleSnapshot snapshot = particles();
    EXPECT_TRUE(is_uniform(snapshot, column("now"), 0, 1));
    EXPECT_NEAR(correlation(snapshot, column("now"), column("before")), 0, 0.02);
  }
}

TEST_F(LateClock, ABurstAtTheStartHappensOnce) {
  play("steps_per_second = 1000" + stream("0", "capacity = 100\nbursts = [{ time = 100_000, count = 10 }]"),
       {.start_time = late});
  run(0.05);
  EXPECT_EQ(counts().spawned, 10);
}

}  // namespace
}  // namespace mote::test
