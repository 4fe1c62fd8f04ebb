// The integrator and the update modules, against closed forms.
#include <cmath>

#include "support/host.hpp"

namespace mote::test {
namespace {

using Motion = GpuTest;

TEST_F(Motion, ConstantAccelerationIsExactAtAnyStep) {
  for (const int step_rate : {1, 7, 60}) {
    play(fmt::format("steps_per_second = {}", step_rate) + stream("33", R"(
      lifetime = 5
      position = [1, 2, 3]
      velocity = [4, 5, 0]
      update = [{ type = "gravity", acceleration = [0, -8, 1] }, { type = "gravity", acceleration = [0, -2, 0] }])"));
    run(2);
    const auto error = [](const Particle& p) {
      const dvec3 start(4, 5, 0);
      const dvec3 gained = dvec3(0, -10, 1) * p.age;
      return glm::distance(p.position, dvec3(1, 2, 3) + ((start + (0.5 * gained)) * p.age)) +
             glm::distance(p.velocity, start + gained);
    };
    EXPECT_LT(max_abs(particles(), error), 1e-4) << step_rate << " steps a second";
  }
}

TEST_F(Motion, GravityWithDragFollowsItsClosedFormFromFaintToStiff) {
  play(burst(40, R"toml(
    lifetime = 5
    attributes = { rate = "0.001 * pow(1.5, f32(p.id))" }
    velocity = [4, 5, 0]
    update = [{ type = "drag", rate = "p.rate" }, { type = "gravity", acceleration = [0, -10, 0] }])toml"));
  run(1);
  const auto error = [](const Particle& p) {
    const double rate = p["rate"];
    const dvec3 terminal = dvec3(0, -10, 0) / rate;
    const dvec3 excess = dvec3(4, 5, 0) - terminal;
    return glm::distance(p.velocity, terminal + (excess * std::exp(-rate))) +
           glm::distance(p.position, terminal - (excess * std::expm1(-rate) / rate));
  };
  EXPECT_LT(max_abs(particles(), error), 1e-4);
}

TEST_F(Motion, ForcesAreSampledAtTheMiddleOfAStep) {
  play("steps_per_second = 4" + burst(1, R"toml(
    lifetime = 5
    velocity = [1, 0, 0]
    update = [{ type = "gravity", acceleration = "vec3f(0, time + p.age, p.position.x)" }])toml"));
  run(2);
  EXPECT_TRUE(near(particles().at(0).velocity, {1, 4, 2}, 1e-5));
}

TEST_F(Motion, OrbitsKeepTheirEnergy) {
  play(burst(8, R"toml(
    lifetime = inf
    position = [1, 0, 0]
    velocity = "vec3f(0, 5.0 + 0.25 * f32(p.id), 0)"
    update = [{ type = "attract", strength = 36, falloff = 2 }])toml"));
  const auto drift = [](const Particle& p) {
    const double at_birth = (0.5 * std::pow(5 + (0.25 * p.id), 2)) - 36;
    return (((0.5 * glm::dot(p.velocity, p.velocity)) - (36 / glm::length(p.position))) / at_birth) - 1;
  };
  // About sixty orbits, of sixty steps each. The energy wavers within an orbit, but has no trend.
  for (int check = 0; check < 6; ++check) {
    run(10, 4);
    EXPECT_LT(max_abs(particles(), drift), 0.01) << "after " << 10 * (check + 1) << " s";
  }
}

TEST_F(Motion, AnAttractorPullsByItsFalloffWithinItsRadius) {
  play(burst(2000, R"toml(
    attributes = { falloff = "f32(p.id % 4u) - 1.0", pull = "select(3.0, -3.0, p.id % 8u < 4u)", home = "p.position" }
    spawn = [{ type = "box", size = 6 }]
    update = [{ type = "attract", center = [1, 0, 0], strength = "p.pull", falloff = "p.falloff", radius = 2.5 }])toml"));
  frame(1.0 / 60);
  const auto error = [](const Particle& p) {
    const dvec3 inward = dvec3(1, 0, 0) - p.vector("home");
    const double apart = glm::length(inward);
    if (apart > 2.5) return glm::length(p.velocity);
    const dvec3 expected = inward / apart * p["pull"] / std::pow(apart, p["falloff"]) / 60.0;
    return glm::distance(p.velocity, expected) / glm::length(expected);
  };
  EXPECT_LT(max_abs(particles(), error), 1e-4);
}

TEST_F(Motion, OneBornOnAnAttractorStaysThere) {
  play(burst(4, R"toml(
    position = [1, 2, 3]
    update = [{ type = "attract", center = [1, 2, 3], strength = 100, falloff = "f32(p.id) - 1.0" }])toml"));
  run(0.5);
  const ParticleSnapshot snapshot = particles();
  EXPECT_EQ(snapshot.size(), 4);
  EXPECT_EQ(max_abs(snapshot, [](const Particle& p) { return glm::distance(p.position, dvec3(1, 2, 3)); }), 0);
}

TEST_F(Motion, ASpeedLimitHoldsSpeedAndDistanceAndSparesTheSlow) {
  play(burst(3, R"toml(
    velocity = "vec3f(0.6, 0.8, 0) * array(0.0, 1.0, 100.0)[p.id]"
    update = [{ type = "speed_limit", max = 2 }])toml"));
  run(0.5);
  const ParticleSnapshot snapshot = particles();
  ASSERT_EQ(snapshot.size(), 3);
  for (const Particle& p : snapshot) {
    EXPECT_TRUE(near(p.velocity, dvec3(0.6, 0.8, 0) * static_cast<double>(p.id), 1e-5));
    EXPECT_TRUE(near(p.position, 0.5 * p.velocity, 1e-4));
  }
}

TEST_F(Motion, BoundsKeepEvenTheFastestInside) {
  play(burst(2000, R"(
    lifetime = 5
    spawn = [{ type = "box", size = 10 }, { type = "radial_velocity", speed = { min = 0, max = 500 } }]
    update = [{ type = "gravity" }, { type = "bounds", min = [-1, -2, -3], max = [1, 2, 3], bounce = 0.9 }])"));
  for (int check = 0; check < 10; ++check) {
    const ParticleSnapshot snapshot = particles();
    EXPECT_EQ(snapshot.size(), 2000);
    EXPECT_LE(max_abs(snapshot, column("x")), 1);
    EXPECT_LE(max_abs(snapshot, column("y")), 2);
    EXPECT_LE(max_abs(snapshot, column("z")), 3);
    frame(0.1);
  }
}

TEST_F(Motion, BoundsReflectAtTheInstantOfImpact) {
  play(burst(1, R"(
    velocity = [7, 1, 0]
    update = [{ type = "bounds", min = -inf, max = [1, inf, inf], bounce = 0.5 }])"));
  run(0.5);
  const Particle p = particles().at(0);
  EXPECT_TRUE(near(p.velocity, {-3.5, 1, 0}, 1e-5));
  EXPECT_TRUE(near(p.position, {1 - (3.5 * (0.5 - (1.0 / 7))), 0.5, 0}, 1e-4));
}

TEST_F(Motion, BouncesFollowRestitutionAndComeToRest) {
  play(burst(1, R"(
    lifetime = inf
    position = [0, 1, 0]
    update = [{ type = "gravity" }, { type = "bounds", min = [-inf, 0, -inf], max = inf, bounce = 0.5 }])"));
  run(0.6);
  const Particle rising = particles().at(0);
  EXPECT_NEAR(rising.position.y + (rising.velocity.y * rising.velocity.y / (2 * 9.81)), 0.25, 1e-3);
  run(2);
  for (int step = 0; step < 5; ++step) {
    frame(1.0 / 60);
    const Particle resting = particles().at(0);
    EXPECT_TRUE(near(resting.position, {0, 0, 0}, 1e-6));
    EXPECT_TRUE(near(resting.velocity, {0, 0, 0}, 1e-6));
  }
}

TEST_F(Motion, KillEndsThoseThatMeetItsCondition) {
  play(burst(100, "velocity = ['f32(p.id)', 0]\nupdate = [{ type = 'kill', when = 'p.position.x > 20.25' }]"));
  run(0.5);
  const ParticleSnapshot snapshot = particles();
  ASSERT_EQ(snapshot.size(), 41);
  EXPECT_EQ(snapshot.back().id, 40);
  EXPECT_EQ(counts().invalid, 0);
}

TEST_F(Motion, WindAndAVortexBringParticlesToTheAirsVelocity) {
  play(burst(1, "lifetime = 9\nupdate = [{ type = 'wind', velocity = [3, 0, 4], rate = 2 }]"));
  run(1);
  EXPECT_TRUE(near(particles().at(0).velocity, dvec3(3, 0, 4) * (1 - std::exp(-2.0)), 1e-4));
  play(burst(1,
             "lifetime = 9\nposition = [3, 0, 0]\nupdate = [{ type = 'vortex', center = [1, 7, 0], radius = 2, speed = "
             "2, rate = 1000 }]"));
  run(1);
  EXPECT_TRUE(near(particles().at(0).position, {1 + (2 * std::cos(1.0)), 0, -2 * std::sin(1.0)}, 0.02));
}

TEST_F(Motion, ASpringSwingsAtItsFrequencyAndNeverBlowsUp) {
  const auto swing = [&](std::string_view keys, double seconds) {
    play(burst(1, fmt::format(
                      "lifetime = 9\nposition = [1, 2, 0]\nvelocity = [3.14159, 0, 0]\nattributes.home = 'p.position'\n"
                      "update = [{{ type = 'spring', to = 'p.home', {} }}]",
                      keys)));
    run(seconds);
    return particles().at(0).position;
  };
  EXPECT_TRUE(near(swing("frequency = 0.5, damping = 0", 1.5), {0, 2, 0}, 0.002));
  EXPECT_TRUE(near(swing("frequency = 0.5, damping = 1", 1), {1 + (3.14159 * std::exp(-3.14159)), 2, 0}, 0.002));
  for (const char* keys :
       {"frequency = 1e6, damping = 0", "frequency = 1e6, damping = 1", "frequency = 1e6, damping = 100"})
    EXPECT_TRUE(near(swing(keys, 2), {1, 2, 0}, 0.1)) << keys;
}

}  // namespace
}  // namespace mote::test
