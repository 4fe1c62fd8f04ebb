// When and where particles are born, and when they die.
#include <algorithm>
#include <cmath>

#include "support/host.hpp"

namespace mote::test {
namespace {

using Birth = GpuTest;

/// The largest relative error of the gaps in x between consecutive births.
double gap_error(const ParticleSnapshot& snapshot, double gap) {
  const ParticleSnapshot later(snapshot.begin() + 1, snapshot.end());
  return max_abs(later,
                 [&](const Particle& p) { return ((p.position.x - snapshot.at(p.id - 1).position.x) / gap) - 1; });
}

TEST_F(Birth, AMovingEmitterLeavesEvenGaps) {
  const EffectId effect = load(stream("1000", "lifetime = 2"));
  for (const int fps : {10, 50, 144}) {
    spawn(effect);
    frame(0);
    for (int n = 1; n <= fps; ++n) {
      unwrap(engine.move(latest, translation(100.0 * n / fps)));
      frame(1.0 / fps);
    }
    const ParticleSnapshot snapshot = particles();
    ASSERT_EQ(snapshot.size(), 1001);
    EXPECT_LT(gap_error(snapshot, 0.1), 0.01) << fps << " fps";
  }
}

TEST_F(Birth, ATeleportSpawnsNothingAlongThePath) {
  play(stream("1000", "lifetime = 2"));
  run(0.105);
  unwrap(engine.teleport(latest, translation(50)));
  run(0.105);
  const ParticleSnapshot snapshot = particles();
  EXPECT_EQ(fraction(snapshot, [](const Particle& p) { return p.position.x == 0 || p.position.x == 50; }), 1);
  EXPECT_NEAR(fraction(snapshot, [](const Particle& p) { return p.position.x == 50; }), 0.5, 0.1);
}

TEST_F(Birth, AStillEmitterLeavesEvenGaps) {
  play(stream("4000", "velocity = [15, 0, 0]"));
  run(0.5);
  const ParticleSnapshot snapshot = particles();
  ASSERT_EQ(snapshot.size(), 2001);
  EXPECT_LT(gap_error(snapshot, -0.00375), 0.01);
}

TEST_F(Birth, TheTransformAffectsNewParticlesButNotLiveOnes) {
  const Mat4 rotated_and_scaled{0, 2, 0, 0, -2, 0, 0, 0, 0, 0, 2, 0, 10, 20, 30, 1};
  play(burst(1, "lifetime = 2\nposition = [1, 0, 0]\nvelocity = [0, 1, 1]"), {.world_from_local = rotated_and_scaled});
  EXPECT_TRUE(near(particles().at(0).position, {10, 22, 30}, 1e-5));
  unwrap(engine.move(latest, identity));
  run(1);
  EXPECT_TRUE(near(particles().at(0).position, {8, 22, 32}, 1e-3));
}

TEST_F(Birth, EachComesWhenTheRatesIntegralReachesItsNumber) {
  play(stream("37.5", "lifetime = 10\nattributes = { born = 'time' }"));
  run(2);
  const ParticleSnapshot snapshot = particles();
  EXPECT_EQ(snapshot.size(), 76);
  EXPECT_LT(max_abs(snapshot, [](const Particle& p) { return p["born"] - (p.id / 37.5); }), 1e-5);
  EXPECT_LT(max_abs(snapshot, [](const Particle& p) { return p["born"] + p.age - 2; }), 1e-5);
}

TEST_F(Birth, AChangingRateIsIntegrated) {
  play(stream("'1000 * time'", "capacity = 5000\nlifetime = 10"));
  run(2);
  EXPECT_NEAR(static_cast<double>(counts().spawned), 2000.5, 0.5);
}

TEST_F(Birth, ARareRateLeavesTimesWithNone) {
  play(stream("0.2", "lifetime = 1"));
  run(0.5);
  EXPECT_EQ(counts().alive, 1);
  run(2.5);
  EXPECT_EQ(counts().alive, 0);
  run(2.5);
  EXPECT_EQ(counts().alive, 1);
}

TEST_F(Birth, ARateOfZeroBuildsNoBacklog) {
  play("params.rate = 600" + stream("'params.rate'", "capacity = 5000"));
  run(0.5);
  EXPECT_EQ(counts().spawned, 301);
  set("rate", {0});
  run(2);
  EXPECT_EQ(counts().spawned, 301);
  set("rate", {600});
  frame(1.0 / 60);
  EXPECT_EQ(counts().spawned, 311);
}

TEST_F(Birth, ARateThatIsZeroNegativeOrNanGivesNone) {
  play("params.zero = 0" + stream("0") + stream("'-5'", "capacity = 10") +
       stream("'bitcast<f32>(0x7fc00000u + u32(params.zero))'", "capacity = 10"));
  run(0.5);
  for (std::size_t emitter = 0; emitter < 3; ++emitter) EXPECT_EQ(counts(latest, emitter).spawned, 0) << emitter;
}

TEST_F(Birth, AHugeRateIsCountedExactlyPast32Bits) {
  play(stream("3e9", "capacity = 10\nlifetime = inf"));
  run(2);
  EXPECT_EQ(counts().spawned, 10);
  EXPECT_EQ(counts().overflowed, 6'000'000'001 - 10);
}

TEST_F(Birth, ALongStallDropsTimeAndPilesNothingUp) {
  play(stream("1000", "lifetime = 60\nvelocity = [1, 0, 0]"));
  run(0.5);
  frame(30);
  const ParticleSnapshot snapshot = particles();
  ASSERT_EQ(snapshot.size(), 751);
  EXPECT_LT(gap_error(snapshot, -0.001), 0.01);
}

TEST_F(Birth, BurstsOverlap) {
  play(stream("0", "lifetime = 2\nbursts = [{ time = 0, count = 10 }, { time = 0.5, count = 10 }]"));
  run(1);
  EXPECT_EQ(counts().alive, 20);
  run(1);
  EXPECT_EQ(counts().alive, 10);
}

TEST_F(Birth, ABurstExistsAtItsInstantAndIsDeadAtItsLifetime) {
  play(stream("0", "lifetime = 0.35\nbursts = [{ time = 0.35, count = 3 }]"));
  for (int step = 1; step <= 45; ++step) {
    frame(1.0 / 60);
    EXPECT_EQ(counts().alive, step >= 21 && step < 42 ? 3 : 0) << "step " << step;
  }
}

TEST_F(Birth, BurstsWithinAStepInterleaveWithTheRate) {
  play("steps_per_second = 5" + stream("100", R"(
    attributes = { born = 'time' }
    bursts = [{ time = 0.155, count = 4 }, { time = 0.055, count = 3 }])"));
  frame(0.2);
  std::vector<double> times{0.055, 0.055, 0.055, 0.155, 0.155, 0.155, 0.155};
  for (int k = 0; k <= 20; ++k) times.push_back(k / 100.0);
  std::ranges::sort(times);
  const ParticleSnapshot snapshot = particles();
  ASSERT_EQ(snapshot.size(), times.size());
  EXPECT_LT(max_abs(snapshot, [&](const Particle& p) { return p["born"] - times.at(p.id); }), 1e-5);
}

TEST_F(Birth, ABurstInTheFirstFrameOfAColdStartIsWhole) {
  spawn(load(burst(5000)));
  Pending<Particles> readback;
  submit([&](WGPUCommandEncoder encoder) {
    unwrap(engine.update(encoder, 1.0 / 60));
    readback = engine.read_particles(encoder, latest, 0);
  });
  EXPECT_EQ(gpu.await(readback).ids.size(), 5000);
}

TEST_F(Birth, ABurstIsClampedToTheCapacityAndSlotsAreFreedAgain) {
  play(stream("0", "capacity = 100\nbursts = [{ time = 0, count = 1000 }, { time = 1.5, count = 100 }]"));
  EXPECT_EQ(counts().alive, 100);
  EXPECT_EQ(counts().overflowed, 900);
  run(1.2);
  EXPECT_EQ(counts().alive, 0);
  run(0.5);
  EXPECT_EQ(counts().alive, 100);
  EXPECT_EQ(counts().spawned, 200);
  EXPECT_EQ(counts().overflowed, 900);
}

TEST_F(Birth, DroppedSpawnsLeaveLiveParticlesUntouched) {
  const std::string_view keys = R"(
    capacity = 300
    lifetime = 5
    spawn = [{ type = "sphere" }, { type = "radial_velocity" }]
    update = [{ type = "gravity" }])";
  const InstanceId exact = play(burst(300, keys));
  const InstanceId crowded = play(burst(5000, fmt::format("rate = 10000\n{}", keys)));
  run(1);
  EXPECT_EQ(counts(crowded).overflowed, 4700 + 10'001);
  EXPECT_TRUE(same_bits(particles(exact), particles(crowded)));
}

TEST_F(Birth, DeadSlotsAreReusedAtOnce) {
  play(stream("1000", "lifetime = 1\ncapacity = 1000"));
  run(4);
  EXPECT_EQ(counts().spawned, 4001);
  EXPECT_EQ(counts().overflowed, 0);
  EXPECT_EQ(counts().alive, 1000);
}

TEST_F(Birth, ABurstCanReplaceOneThatDiesAtThatInstant) {
  play(stream("0", "capacity = 70_000\nbursts = [{ time = 0, count = 70_000 }, { time = 1, count = 70_000 }]"));
  run(1);
  EXPECT_EQ(counts().alive, 70'000);
  EXPECT_EQ(counts().overflowed, 0);
}

TEST_F(Birth, ALargeBurstCanReplaceOneThatDiedAStepBefore) {
  play(stream("0", "capacity = 70_000\nbursts = [{ time = 0, count = 70_000 }, { time = 1.01, count = 70_000 }]"));
  run(1.1);
  EXPECT_EQ(counts().alive, 70'000);
  EXPECT_EQ(counts().overflowed, 0);
}

TEST_F(Birth, AComputedCapacityDropsNothing) {
  const std::string_view keys = "lifetime = { min = 0.29, max = 0.3 }\nbursts = [{ time = 0.7, count = 5000 }]";
  play(stream("77_777", keys) + stream("{ min = 900, max = 1000 }", keys) + stream("100_000", "lifetime = 0.001"));
  run(1.2);
  for (std::size_t emitter = 0; emitter < 3; ++emitter) {
    EXPECT_GT(counts(latest, emitter).spawned, 6000) << emitter;
    EXPECT_EQ(counts(latest, emitter).overflowed, 0) << emitter;
  }
}

TEST_F(Birth, ALifetimeOfInfinityNeverEndsAndOneOfZeroNeverStarts) {
  play("steps_per_second = 1" + burst(2, "lifetime = inf") + burst(2, "lifetime = 0"));
  EXPECT_EQ(counts(latest, 1).alive, 0);
  run(20, 4);
  const Particle immortal = particles().at(1);
  EXPECT_EQ(immortal.age, 20);
  EXPECT_TRUE(std::isinf(immortal.lifetime));
}

}  // namespace
}  // namespace mote::test
