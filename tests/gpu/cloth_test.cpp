#include <algorithm>
#include "support/host.hpp"

namespace mote::test {
namespace {

constexpr double standard_gravity = 9.81;

std::string cloth(std::uint32_t columns, std::uint32_t rows, double spacing, std::string_view keys,
                  std::string_view others = "{ type = 'drag', rate = 4 }", std::string_view counts = "[{}, {}]") {
  return burst(
      columns * rows,
      fmt::format("lifetime = inf\nspawn = [{{ type = 'grid', counts = {}, spacing = {} }}]\nupdate = [{{ type = "
                  "'gravity', acceleration = [0, -9.81, 0] }}, {{ type = 'cloth', {} }}, {}]",
                  fmt::format(fmt::runtime(counts), columns, rows), spacing, keys, others));
}

double lowest(const ParticleSnapshot& snapshot) {
  return std::ranges::min(snapshot, {}, [](const Particle& p) { return p.position.y; }).position.y;
}

/// Strain: the length of the longest column, over its rest length, minus 1.
double strain_of(const ParticleSnapshot& snapshot, std::uint32_t columns, double spacing) {
  std::vector<double> lengths(columns);
  for (std::size_t i = columns; i < snapshot.size(); ++i)
    lengths[i % columns] += glm::distance(snapshot[i].position, snapshot[i - columns].position);
  const std::size_t links = (snapshot.size() / columns) - 1;
  return (std::ranges::max(lengths) / (spacing * static_cast<double>(links))) - 1;
}

using Cloth = GpuTest;

TEST_F(Cloth, ARopeHungAtBothEndsSettlesOnItsCatenary) {
  constexpr double length = 2;
  constexpr double span = 1.6;
  play(cloth(41, 1, length / 40, "pinned = 'p.id % 40u == 0u', pin_offset = 'vec3f(0.2 - 0.4 * shape.grid.x, 0, 0)'"));
  run(4);
  double a = 1;
  for (int i = 0; i < 100; ++i) a = span / (2 * std::asinh(length / (2 * a)));
  const auto height = [&](double x) { return a * (std::cosh(x / a) - std::cosh(span / (2 * a))); };
  const ParticleSnapshot rope = particles();
  EXPECT_LT(max_abs(rope, [&](const Particle& p) { return p.position.y - height(p.position.x); }), -0.02 * height(0));
  EXPECT_LT(max_abs(rope, [](const Particle& p) { return glm::length(p.velocity); }), 0.01);
}

TEST_F(Cloth, ALargeSheetThatHangsStretchesUnderTwoPercent) {
  play(cloth(128, 128, 1.0 / 64, "pinned = 'shape.grid.y == 1'", ""));
  for (int i = 0; i < 5; ++i) {
    run(0.05);
    EXPECT_LT(strain_of(particles(), 128, 1.0 / 64), 0.02) << i;
  }
  EXPECT_FALSE(counts().was_softened);
}

TEST_F(Cloth, ASheetHungByTwoCornersStretchesUnderTwoPercent) {
  play(cloth(32, 32, 0.05, "pinned = 'p.id == 992u || p.id == 1023u'"));
  run(1.5);
  EXPECT_LT(strain_of(particles(), 32, 0.05), 0.02);
}

struct ClothAtEveryRate : WithParam<GpuTest, int> {
  void settle(const std::string& emitter) {
    play(fmt::format("steps_per_second = {}\n{}", GetParam(), emitter));
    run(3);
  }
};

TEST_P(ClothAtEveryRate, StretchesAsItsStiffnessSays) {
  settle(cloth(4, 20, 0.05, "pinned = 'shape.grid.y == 1', stretch_stiffness = 200", "{ type = 'drag', rate = 8 }"));
  EXPECT_NEAR(strain_of(particles(), 4, 0.05) / (standard_gravity * 1.0 / (2 * 200)), 1, 0.02);
}

TEST_P(ClothAtEveryRate, DroopsAsItsStiffnessSays) {
  settle(cloth(12, 1, 0.1, "pinned = 'p.id < 2u', bend_stiffness = 30", "{ type = 'drag', rate = 8 }"));
  // A cantilever of n lumped masses, clamped by two more.
  constexpr double n = 10;
  const double droop = standard_gravity * std::pow(0.1, 4) * n * (n + 1) * (n + 2) * ((3 * n) + 1) / (24 * 30);
  EXPECT_NEAR(-lowest(particles()) / droop, 1, 0.02);
}

INSTANTIATE_TEST_SUITE_P(Steps, ClothAtEveryRate, testing::Values(20, 60, 250));

TEST_F(Cloth, PinsFollowTheInstanceAndTheirOffset) {
  play("params.lift = 0\n" + cloth(6, 6, 0.1, "pinned = 'shape.grid.y == 1', pin_offset = [0, 'params.lift', 0]"));
  for (int i = 1; i <= 30; ++i) {
    unwrap(engine.move(latest, translation(i * 0.1)));
    set("lift", {static_cast<float>(i) / 30});
    frame(1.0 / 60);
  }
  const ParticleSnapshot snapshot = particles();
  EXPECT_TRUE(near(snapshot[30].position, {2.75, 1.25, 0}, 1e-4));
  EXPECT_LT(strain_of(snapshot, 6, 0.1), 0.03);
}

TEST_F(Cloth, ANodeThatIsPinnedLateIsHeldWhereItIs) {
  play(cloth(4, 1, 0.1, "pinned = 'p.id == 0u && time > 0.505', pin_offset = [7, 0, 'time'], drag = 0", ""));
  run(0.5);
  const dvec3 caught = particles()[0].position;
  ASSERT_LT(caught.y, -1);
  run(0.5);
  EXPECT_TRUE(near(particles()[0].position, caught + dvec3(0, 0, 0.5 - (1.0 / 60)), 1e-4));
}

TEST_F(Cloth, AFlatSheetDoesNotStandOnItsEdgeUnlessItIsPlanar) {
  const auto top_after_fall = [&](std::string_view keys) {
    play(cloth(12, 12, 0.1, keys, "{ type = 'collide_plane', point = [0, -0.6, 0], friction = 0.5 }"));
    run(3);
    return particles().back().position.y;
  };
  EXPECT_LT(top_after_fall("planar = false"), -0.4);
  top_after_fall("planar = true");
  EXPECT_EQ(max_abs(particles(), column("z")), 0);
}

TEST_F(Cloth, DrapesOverACollider) {
  play(cloth(21, 21, 0.1, "drag = 2", "{ type = 'collide_sphere', center = [0, -0.7, 0], radius = 0.5, friction = 1 }",
             "[{}, 1, {}]"));
  run(2);
  const ParticleSnapshot snapshot = particles();
  EXPECT_NEAR(snapshot[220].position.y, -0.2, 0.02);
  EXPECT_LT(snapshot[0].position.y, -1);
  EXPECT_EQ(fraction(snapshot, [](const Particle& p) { return glm::distance(p.position, {0, -0.7, 0}) < 0.4999; }), 0);
}

TEST_F(Cloth, WindPushesOnItsFaceAndHardlyAlongIt) {
  const auto speed_in = [&](std::string_view wind) {
    play(burst(16, fmt::format("spawn = [{{ type = 'grid', counts = [4, 4], spacing = 0.1 }}]\nupdate = [{{ type = "
                               "'cloth', drag = 2, wind = {} }}]",
                               wind)));
    run(0.5);
    return glm::length(particles()[5].velocity);
  };
  EXPECT_NEAR(speed_in("[0, 0, 1]"), 1 - std::exp(-1), 0.01);
  EXPECT_NEAR(speed_in("[1, 0, 0]"), 1 - std::exp(-0.05), 0.01);
}

TEST_F(Cloth, WhatIsCutOffFalls) {
  play(cloth(1, 10, 0.1, "pinned = 'p.id == 9u', drag = 0", "{ type = 'kill', when = 'p.id == 5u && time > 0.1' }"));
  run(1);
  const ParticleSnapshot rope = particles();
  ASSERT_EQ(rope.size(), 9);
  EXPECT_LT(rope[4].position.y, -3);
  EXPECT_NEAR(rope[5].position.y, 0.15, 0.01);
}

TEST_F(Cloth, LayersOfAGridAreSeparateSheets) {
  play(burst(32,
             "spawn = [{ type = 'grid', counts = [4, 4, 2], spacing = 0.1 }]\nupdate = [{ type = 'gravity', "
             "acceleration = [0, -9, 0] }, { type = 'cloth', pinned = 'p.id / 4u == 3u' }]"));
  run(0.9);
  const ParticleSnapshot snapshot = particles();
  EXPECT_GT(snapshot[0].position.y, -0.16);
  EXPECT_LT(snapshot[31].position.y, -3);
}

TEST_F(Cloth, UnstableSettingsAreLimitedAndReported) {
  play(cloth(8, 8, 0.001,
             "pinned = 'p.id % 63u == 0u', pin_offset = '50 * sin(99 * time + f32(p.id))', stretch_stiffness = 1e12, "
             "bend_stiffness = 1e9, wind = 1e4, drag = 1e9",
             ""));
  run(0.5);
  EXPECT_TRUE(counts().was_softened);
  EXPECT_EQ(counts().alive, 64);
  EXPECT_LT(max_abs(particles(), [](const Particle& p) { return glm::length(p.position); }), 1e5);
}

TEST_F(Cloth, NeedsAGridAndExcludesOtherSolvers) {
  EXPECT_TRUE(refused(try_load(burst(4, "update = [{ type = 'cloth' }]")), "one 'grid'"));
  EXPECT_TRUE(refused(try_load(burst(5, "spawn = [{ type = 'grid', counts = [2, 2] }]\nupdate = [{ type = 'cloth' }]")),
                      "4 nodes"));
  EXPECT_TRUE(refused(try_load(cloth(2, 2, 0, "drag = 1")), "0 apart"));
  EXPECT_TRUE(refused(try_load(cloth(5000, 2, 1, "drag = 1")), "4096"));
  EXPECT_TRUE(refused(try_load(cloth(2, 2, 1, "drag = 1", "{ type = 'fluid' }")), "cloth already"));
}

}  // namespace
}  // namespace mote::test
