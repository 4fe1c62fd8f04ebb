// When an emitter spawns: delays, durations, loops, distance, and the host's calls.
#include <cmath>

#include "support/host.hpp"

namespace mote::test {
namespace {

struct Timing : GpuTest {
  void start(std::string_view keys, int steps = 60, const InstanceDesc& desc = {}) {
    engine.destroy(latest);
    play(fmt::format("steps_per_second = {}\n[[emitter]]\ncapacity = 5000\nlifetime = 50\ndraw = []\n{}", steps, keys),
         desc);
  }

  /// The largest error in any particle's spawn time, when the clock reads `now`.
  double spawn_time_error(double now, const std::function<double(std::uint32_t)>& due) {
    return max_abs(particles(), [&](const Particle& p) { return now - p.age - due(p.id); });
  }

  bool is_done() {
    std::ignore = engine.is_done(latest);
    for (int n = 0; n < 2; ++n) {
      frame(1.0 / 60);
      gpu.finish();
    }
    return unwrap(engine.is_done(latest));
  }

  bool is_idle() {
    std::ignore = engine.is_idle(latest);
    run_and_wait(8);
    return unwrap(engine.is_idle(latest));
  }
};

TEST_F(Timing, ARateRunsFromTheDelayForTheDuration) {
  for (const auto& [delay, steps] : {std::pair(0.5, 60), {0.333, 7}, {0.0, 30}}) {
    start(fmt::format("rate = 100\ndelay = {}\nduration = 1", delay), steps);
    run(2);
    EXPECT_EQ(counts().spawned, 100) << delay;
    const double first = delay;
    EXPECT_LT(spawn_time_error(2, [&](std::uint32_t id) { return first + (0.01 * id); }), 1e-5) << delay;
  }
}

TEST_F(Timing, BurstsRepeatAtTheirIntervalAsOftenAsAsked) {
  for (const int steps : {60, 13}) {
    start("delay = 0.2\nbursts = [{ time = 0.1, count = 3, interval = 0.11, cycles = 7 }]", steps);
    run(2);
    EXPECT_EQ(counts().spawned, 21);
    EXPECT_LT(spawn_time_error(2, [](std::uint32_t id) { return 0.3 + (0.11 * std::floor(id / 3.0)); }), 1e-5);
  }
  start("bursts = [{ count = 2, interval = 0.01 }]");
  run(1);
  EXPECT_EQ(counts().spawned, 202) << "several in a step";
  start("duration = 1\nbursts = [{ count = 2, interval = 0.25 }]");
  run(2);
  EXPECT_EQ(counts().spawned, 8);
}

TEST_F(Timing, ALoopFiresItsBurstsAgainAndStartsItsClockOver) {
  start(R"(
    delay = 0.25
    duration = 0.55
    loop = true
    bursts = [{ count = 1 }, { time = 0.3, count = 1, interval = 0.2 }]
    attributes = { phase = "emitter_time" })",
        14);
  run(6);
  EXPECT_EQ(counts().spawned, 31);
  static constexpr std::array phases{0.0, 0.3, 0.5};
  EXPECT_LT(
      spawn_time_error(6, [](std::uint32_t id) { return 0.25 + (0.55 * std::floor(id / 3.0)) + phases.at(id % 3); }),
      1e-5);
  EXPECT_LT(max_abs(particles(), [](const Particle& p) { return p["phase"] - phases.at(p.id % 3); }), 1e-4);
}

TEST_F(Timing, RepeatsAreAsEvenAfterAYear) {
  for (const char* keys :
       {"bursts = [{ count = 1, interval = 0.125 }]", "duration = 0.125\nloop = true\nbursts = [{ count = 1 }]"}) {
    start(keys, 60, {.start_time = 31'536'000 + 124});
    run(2);
    EXPECT_EQ(counts().spawned, 17);
    EXPECT_LT(spawn_time_error(2, [](std::uint32_t id) { return 0.125 * id; }), 1e-4);
  }
}

TEST_F(Timing, AComputedCapacityIsEnough) {
  for (const char* keys : {"duration = 0.3\nloop = true\nrate = 50\nbursts = [{ count = 9, interval = 0.07 }]",
                           "bursts = [{ count = { min = 5, max = 9 }, interval = { min = 0.02, max = 0.05 } }]"}) {
    play(fmt::format(
        "[[emitter]]\n{}\n[[emitter]]\ntrigger = {{ emitter = 'emitter0', on = 'life', rate = 7, count = 2 }}", keys));
    run(3);
    EXPECT_EQ(counts().overflowed + counts(latest, 1).overflowed, 0) << keys;
  }
}

TEST_F(Timing, BirthsByDistanceAreEvenlySpacedAndStopWithTheEmitter) {
  start("rate_per_distance = 10");
  double x = 0;
  for (const double distance : {0.37, 0.0, 5.0, 0.05, 1.03}) {
    unwrap(engine.move(latest, translation(x += distance)));
    frame(0.1);
  }
  unwrap(engine.teleport(latest, translation(100)));
  run(0.5);
  EXPECT_EQ(counts().spawned, 65);
  EXPECT_LT(max_abs(particles(), [](const Particle& p) { return p.position.x - (0.1 * p.id); }), 1e-4);
}

TEST_F(Timing, DistanceCountsThePointersPathButNotItsArrival) {
  start("rate_per_distance = 10\nposition = 'pointer'");
  inputs.pointer = {50, 0, 0};
  frame(0.1);
  inputs.pointer = {52.05F, 0, 0};
  frame(0.1);
  inputs.pointer.reset();
  frame(0.1);
  EXPECT_EQ(counts().spawned, 21);
  EXPECT_LT(max_abs(particles(), [](const Particle& p) { return p.position.x - 50 - (0.1 * p.id); }), 1e-3);
}

TEST_F(Timing, VelocityIsInheritedFromTheInstanceAndThePosition) {
  start("rate = 100\ndelay = 0.05\ninherit_velocity = 0.5\nposition = [0, '4 * time', 0]\nvelocity = [0, 0, 1]");
  unwrap(engine.move(latest, translation(2)));
  frame(0.2);
  for (const Particle& p : particles()) EXPECT_TRUE(near(p.velocity, {5, 2, 1}, 1e-3));
  EXPECT_EQ(counts().alive, 16);
}

TEST_F(Timing, ALoopingPathAddsNoDistanceWhenItRestarts) {
  for (const double duration : {0.5, 0.505, 0.512}) {
    start(fmt::format(
        "duration = {}\nloop = true\nrate_per_distance = 10\ninherit_velocity = 1\nposition = ['2 * emitter_time', 0]",
        duration));
    run(2.025);
    EXPECT_EQ(counts().spawned, 41);
    EXPECT_LT(max_abs(particles(), [](const Particle& p) { return p.velocity.x - 2; }), 1e-3);
  }
}

TEST_F(Timing, NoDurationGivesNothingAndNoIntervalOneBurst) {
  for (const char* none : {"0 * time", "-1 - time", "sqrt(-1 - time)"}) {
    start(fmt::format("rate = 10\nloop = true\nduration = '{}'", none));
    run(0.3);
    EXPECT_EQ(counts().spawned, 0) << none;
    start(fmt::format("bursts = [{{ count = 2, interval = '{}' }}]", none));
    run(0.3);
    EXPECT_EQ(counts().spawned, 2) << none;
  }
}

TEST_F(Timing, AWarmUpCountsAsElapsedTime) {
  const std::string text = stream("500", "spawn = [{ type = 'sphere' }]\nupdate = [{ type = 'turbulence' }]");
  play(text);
  run(2);
  const ParticleSnapshot expected = particles();
  play("warm_up = 1.5" + text);
  EXPECT_EQ(unwrap(engine.time(latest)), 0);
  run(0.5);
  EXPECT_TRUE(same_bits(particles(), expected));
}

TEST_F(Timing, TheHostsBurstsComeAtOnceAndOnlyToTheirInstance) {
  const EffectId effect = load("[[emitter]]\n[[emitter]]\nname = 'b'\ncapacity = 50\nrate = 10");
  const InstanceId other = spawn(effect);
  spawn(effect);
  unwrap(engine.burst(latest, "b", 5));
  frame(0);
  EXPECT_EQ(counts(latest, 1).alive, 6);
  run(0.25);
  unwrap(engine.teleport(latest, translation(3)));
  unwrap(engine.burst(latest, "b", 4));
  unwrap(engine.burst(latest, "b", 3));
  frame(0);
  run(0.25);
  EXPECT_EQ(counts(other, 1).alive, 6);
  const ParticleSnapshot snapshot = particles(latest, 1);
  ASSERT_EQ(snapshot.size(), 18);
  for (const Particle& p : std::span(snapshot).subspan(8, 7)) {
    EXPECT_NEAR(p.age, 0.25, 1e-6);
    EXPECT_EQ(p.position.x, 3);
  }
  EXPECT_TRUE(refused(engine.burst(latest, "c", 1), "unknown emitter 'c'"));
  EXPECT_TRUE(refused(engine.burst(latest, "emitter0", 1), "give this emitter a 'capacity'"));
}

TEST_F(Timing, StoppingLetsLiveParticlesAndTheirChildrenFinish) {
  play(stream("10", "capacity = 99\nbursts = [{ count = 1, interval = 0.1 }]") +
       "[[emitter]]\ncapacity = 99\ntrigger = { emitter = 'emitter0', on = 'death' }");
  run(0.45);
  unwrap(engine.stop(latest));
  run(1.7);
  EXPECT_EQ(counts().spawned, 10);
  EXPECT_EQ(counts(latest, 1).spawned, 10);
  EXPECT_FALSE(is_done());
  run(0.3);
  EXPECT_TRUE(is_done());
  unwrap(engine.burst(latest, "emitter0", 1));
  EXPECT_FALSE(unwrap(engine.is_done(latest)));
  EXPECT_FALSE(is_done());
  run(2.1);
  EXPECT_TRUE(is_done());
  unwrap(engine.restart(latest));
  EXPECT_FALSE(is_done());
  EXPECT_GT(counts().alive, 0);
}

TEST_F(Timing, AnInstanceFinishesOnlyIfNoSpawnsRemain) {
  for (const auto& [keys, done] : {std::pair("bursts = [{ count = 1, interval = 0.1, cycles = 2 }]", true),
                                   {"rate = 10\nduration = 0.2", true},
                                   {"bursts = [{ count = 1 }, { time = 9, count = 1 }]", false},
                                   {"bursts = [{ count = 1, interval = 9 }]", false},
                                   {"bursts = [{ count = 1 }]\nduration = 9\nloop = true", false},
                                   {"rate = 10\ndelay = 9", false},
                                   {"rate = 'max(time - 9, 0)'", false},
                                   {"rate_per_distance = 1", false}}) {
    play(fmt::format("[[emitter]]\ncapacity = 9\nlifetime = 0.1\ndraw = []\n{}", keys));
    run(0.4);
    EXPECT_EQ(is_done(), done) << keys;
    engine.destroy(latest);
  }
}

TEST_F(Timing, AnInstanceIsIdleOnlyIfNothingButTheHostCanBringBirths) {
  for (const auto& [keys, idle] : {std::pair("bursts = [{ count = 1 }]", true),
                                   {"rate_per_distance = 1", true},
                                   {"rate = 'params.off + 10 * f32(pointer_active)'", true},
                                   {"rate = 0.01", false},
                                   {"rate = 'params.later'", false},
                                   {"rate = 'params.off'\nbursts = [{ time = 9, count = 1 }]", false},
                                   {"rate = 10\ndelay = 9", false},
                                   {"rate = 'max(time - 9, 0)'", false},
                                   {"rate_per_distance = 1\nposition = 'vec3f(max(time - 9, 0))'", false}}) {
    const bool is_animated = std::string_view(keys).find("later") != std::string_view::npos;
    play(fmt::format("params = {{ off = 0, later = {} }}\n[[emitter]]\ncapacity = 9\nlifetime = 0.1\ndraw = []\n{}",
                     is_animated ? "{ default = 'max(time - 9, 0)' }" : "0", keys));
    run(0.4);
    EXPECT_EQ(is_idle(), idle) << keys;
    engine.destroy(latest);
  }
}

TEST_F(Timing, WhateverTheHostChangesEndsIdlenessAtOnce) {
  const std::string text =
      "params.rate = 0" + stream("'params.rate'", "capacity = 9\nlifetime = 0.05\nrate_per_distance = 1");
  const EffectId effect = load(text);
  spawn(effect);
  const std::vector<std::function<void()>> changes{
      [&] { unwrap(engine.move(latest, translation(3))); }, [&] { unwrap(engine.burst(latest, "emitter0", 1)); },
      [&] { unwrap(engine.restart(latest)); }, [&] { unwrap(try_reload(effect, text)); }, [&] { set("rate", {1}); }};
  for (const auto& change : changes) {
    run(0.2);
    EXPECT_TRUE(is_idle());
    change();
    EXPECT_FALSE(unwrap(engine.is_idle(latest)));
  }
  EXPECT_FALSE(is_idle());
}

}  // namespace
}  // namespace mote::test
