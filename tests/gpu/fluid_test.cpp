#include <glm/ext/vector_uint3.hpp>
#include <numbers>

#include "support/host.hpp"

namespace mote::test {
namespace {

constexpr std::string_view earth_gravity = "{ type = 'gravity', acceleration = [0, -9.81, 0] }";

/// A block with its lowest corner at the origin; in 2D if it is one deep.
std::string block(glm::uvec3 counts, double spacing, std::string_view others, std::string_view keys = "") {
  const dvec3 middle = dvec3(counts.x, counts.y, counts.z > 1 ? counts.z : 0) * (spacing / 2);
  return burst(counts.x * counts.y * counts.z,
               fmt::format("name = 'water'\nlifetime = inf\nposition = [{}, {}, {}]\nspawn = [{{ type = 'grid', counts "
                           "= [{}, {}, {}], spacing = {} }}]\n"
                           "update = [{{ type = 'fluid', spacing = {}, planar = {}{} }}, {}, {}]",
                           middle.x, middle.y, middle.z, counts.x, counts.y, counts.z, spacing, spacing, counts.z == 1,
                           keys, earth_gravity, others));
}

std::string tank(double width, double depth = 0) {
  return fmt::format("{{ type = 'bounds', min = 0, max = [{}, inf, {}] }}", width, depth);
}

/// The height of a level surface, from the centre of mass.
double level_of(const ParticleSnapshot& snapshot) { return 2 * mean(snapshot, column("y")); }
double speed_of(const Particle& p) { return glm::length(p.velocity); }

struct Fluid : GpuTest {
  void expect_rest_at(double level) {
    const ParticleSnapshot snapshot = particles();
    EXPECT_NEAR(level_of(snapshot) / level, 1, 0.03);
    EXPECT_LT(mean(snapshot, speed_of), 0.005);
    EXPECT_LT(max_abs(snapshot, speed_of), 0.05);
  }
};

TEST_F(Fluid, AtRestItHoldsItsVolumeAndGoesStillIn2d) {
  play(block({24, 40, 1}, 0.05, tank(1.2)));
  run(12);
  expect_rest_at(2);
  EXPECT_EQ(max_abs(particles(), column("z")), 0);
  EXPECT_FALSE(counts().was_softened || counts().was_crowded);
}

TEST_F(Fluid, AtRestItHoldsItsVolumeAndGoesStillIn3d) {
  play(block({10, 12, 10}, 0.05, tank(0.5, 0.5)));
  run(3);
  expect_rest_at(0.6);
}

TEST_F(Fluid, ItFindsItsLevelAmongCollidersAtAnyStep) {
  const std::string walls =
      "{ type = 'collide_plane' }, { type = 'collide_plane', normal = [1, 0, 0] }, { type = 'collide_box', center = "
      "[1.5, 0, 0], size = [1, 9, 0] }";
  for (const int steps : {15, 200}) {
    play(fmt::format("steps_per_second = {}\n{}", steps, block({15, 20, 1}, 0.04, walls, ", viscosity = 0.05")));
    run(7);
    expect_rest_at(0.48);
    engine.destroy(latest);
  }
}

TEST_F(Fluid, ADamBreakMatchesMartinAndMoyce) {
  play(block({30, 60, 1}, 1.0 / 30, tank(9)));
  double time = 0;
  for (const auto& [scaled_time, front] : {std::pair(1.22, 1.47), {2.00, 2.29}, {2.55, 3.00}, {3.35, 4.13}}) {
    const double due = std::round(60 * scaled_time / std::sqrt(2 * 9.81)) / 60;
    run(due - std::exchange(time, due));
    EXPECT_NEAR(max_abs(particles(), column("x")) / front, 1, 0.12) << scaled_time;
  }
}

TEST_F(Fluid, ChannelFlowMatchesPoiseuille) {
  constexpr double gap = 0.2;
  play(block({20, 150, 1}, gap / 20, "{ type = 'bounds', min = [0, -inf, 0], max = [0.2, inf, 0] }",
             ", viscosity = 0.02"));
  run(0.3);
  // Poiseuille's mean speed, on its way up from rest. The two free ends disturb it a little.
  const double expected_fraction =
      1 - (96 / std::pow(std::numbers::pi, 4) * std::exp(-std::pow(std::numbers::pi / gap, 2) * 0.02 * 0.3));
  EXPECT_NEAR(-mean(particles(), column("vy")) / (expected_fraction * 9.81 * gap * gap / (12 * 0.02)), 1, 0.1);
}

TEST_F(Fluid, AWallThatMovesPushesIt) {
  play(block({20, 10, 1}, 0.05,
             tank(1) + ", { type = 'collide_plane', point = ['min(time / 4, 0.5)', 0, 0], normal = [1, 0, 0] }",
             ", viscosity = 0.02"));
  run(6);
  expect_rest_at(1);
}

TEST_F(Fluid, BirthsThatOverlapEaseApart) {
  play(burst(400, fmt::format("lifetime = inf\nposition = [0.5, 0.3]\nupdate = [{{ type = 'fluid', planar = true, "
                              "viscosity = 0.02 }}, {}, {}]",
                              earth_gravity, tank(1))));
  for (int i = 0; i < 10; ++i) {
    run(0.2);
    EXPECT_LT(max_abs(particles(), speed_of), 10) << i;
  }
  EXPECT_TRUE(counts().was_crowded);
  run(6);
  EXPECT_NEAR(level_of(particles()), 1, 0.03);
}

TEST_F(Fluid, APileSpreadsEvenly) {
  play(burst(1000, "lifetime = inf\nspawn = [{ type = 'sphere', radius = 0.15 }]\nupdate = [{ type = 'fluid' }]"));
  run(0.5);
  const ParticleSnapshot snapshot = particles();
  for (const char* axis : {"vx", "vy", "vz"})
    EXPECT_LT(std::abs(mean(snapshot, column(axis))), 0.15 * mean(snapshot, speed_of)) << axis;
}

TEST_F(Fluid, BetweenFlatBoundsItMustBePlanar) {
  EXPECT_TRUE(refused(try_load(burst(4, fmt::format("update = [{{ type = 'fluid' }}, {}]", tank(1)))), "planar"));
}

TEST_F(Fluid, ATapThatIsFarTooNarrowStillFillsItsTank) {
  play(stream("1500", fmt::format("duration = 1\nlifetime = inf\nposition = [0.3, 1, 0.25]\nvelocity = [1, 0, "
                                  "0]\nupdate = [{{ type = 'fluid' }}, {}, {}]",
                                  earth_gravity, tank(1, 0.5))));
  for (int i = 0; i < 10; ++i) {
    run(0.2);
    EXPECT_LT(max_abs(particles(), speed_of), 10) << i;
  }
  run(2);
  EXPECT_NEAR(level_of(particles()) / (1500 * std::pow(0.05, 3) / 0.5), 1, 0.03);
}

TEST_F(Fluid, ADrainKillsAndItsImpactsAreEvents) {
  play(block({6, 6, 1}, 0.05, "{ type = 'collide_plane', point = [0, -1, 0], kill = true }") +
       "[[emitter]]\ntrigger = { emitter = 'water', on = 'collision' }\nlifetime = 9");
  run(1);
  EXPECT_EQ(counts().alive, 0);
  const ParticleSnapshot marks = particles(latest, 1);
  EXPECT_EQ(marks.size(), 36);
  EXPECT_LT(max_abs(marks, [](const Particle& p) { return p.position.y + 1; }), 1e-3);
}

TEST_F(Fluid, UnstableSettingsAreLimitedAndReported) {
  play(block({10, 10, 1}, 0.001,
             "{ type = 'bounds', min = 0, max = [0.004, 0.004, 0] }, { type = 'gravity', acceleration = 1e6 }",
             ", viscosity = 1e6"));
  run(0.3);
  EXPECT_TRUE(counts().was_softened);
  EXPECT_EQ(counts().alive, 100);
}

}  // namespace
}  // namespace mote::test
