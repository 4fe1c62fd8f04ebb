// The spawn modules, and the quality of their randomness.
#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "support/host.hpp"

namespace mote::test {
namespace {

using std::numbers::pi;

struct Spawn : GpuTest {
  ParticleSnapshot scatter(std::string_view modules, std::uint32_t count = 20'000) {
    play(burst(count, fmt::format("spawn = [{}]", modules)));
    return particles();
  }
};

double radius(const Particle& p) { return glm::length(p.position); }
double speed(const Particle& p) { return glm::length(p.velocity); }
double heading(const Particle& p) { return std::atan2(p.velocity.y, p.velocity.x); }

TEST_F(Spawn, LinesRingsAndConesAreFilledEvenly) {
  const ParticleSnapshot line = scatter("{ type = 'line', start = [1, 2, 0], end = [3, 6, 0] }");
  EXPECT_TRUE(is_uniform(line, [](const Particle& p) { return p.position.x; }, 1, 3));
  EXPECT_LT(max_abs(line, [](const Particle& p) { return p.position.y - (2 * p.position.x); }), 1e-5);

  const ParticleSnapshot ring = scatter("{ type = 'ring', radius = 2, width = 2, normal = [0, 0, 1] }");
  EXPECT_TRUE(is_uniform(ring, [](const Particle& p) { return std::pow(radius(p), 2); }, 1, 9));
  EXPECT_TRUE(is_uniform(ring, [](const Particle& p) { return std::atan2(p.position.y, p.position.x); }, -pi, pi));

  const ParticleSnapshot cone = scatter("{ type = 'cone', height = 2, radius = 1, direction = [-3, 0, 0] }");
  EXPECT_TRUE(is_uniform(cone, [](const Particle& p) { return std::pow(-p.position.x, 3); }, 0, 8));
  EXPECT_TRUE(is_uniform(
      cone, [](const Particle& p) { return std::pow(2 * std::hypot(p.position.y, p.position.z) / p.position.x, 2); }, 0,
      1));
}

TEST_F(Spawn, ATorusHasMoreOnItsOuterSide) {
  const ParticleSnapshot snapshot = scatter("{ type = 'torus', radius = 2, width = 2 }", 100'000);
  const auto outward = [](const Particle& p) { return std::hypot(p.position.x, p.position.z) - 2; };
  EXPECT_TRUE(
      is_uniform(snapshot, [&](const Particle& p) { return std::pow(std::hypot(outward(p), p.position.y), 2); }, 0, 1));
  EXPECT_NEAR(mean(snapshot, outward), 0.125, 0.006);
}

TEST_F(Spawn, ASphereIsFilledEvenly) {
  const ParticleSnapshot snapshot = scatter("{ type = 'sphere', radius = 2 }", 100'000);
  EXPECT_NEAR(fraction(snapshot, [](const Particle& p) { return radius(p) < 1; }), 0.125, 0.004);
  EXPECT_TRUE(is_uniform(snapshot, [](const Particle& p) { return std::pow(radius(p), 3); }, 0, 8));
  EXPECT_TRUE(is_uniform(snapshot, [](const Particle& p) { return p.position.x / radius(p); }, -1, 1));
}

TEST_F(Spawn, ASpheresSurfaceIsCoveredEvenly) {
  const ParticleSnapshot snapshot = scatter("{ type = 'sphere', radius = 2, surface = true }");
  EXPECT_LT(max_abs(snapshot, [](const Particle& p) { return radius(p) - 2; }), 2e-3);
  for (const char* axis : {"x", "y", "z"}) EXPECT_TRUE(is_uniform(snapshot, column(axis), -2, 2)) << axis;
}

TEST_F(Spawn, ADiscIsFilledEvenly) {
  const ParticleSnapshot snapshot = scatter("{ type = 'disc', radius = 2 }", 100'000);
  EXPECT_NEAR(fraction(snapshot, [](const Particle& p) { return radius(p) < 1; }), 0.25, 0.005);
  EXPECT_LT(max_abs(snapshot, column("y")), 1e-6);
  EXPECT_TRUE(is_uniform(snapshot, [](const Particle& p) { return std::atan2(p.position.z, p.position.x); }, -pi, pi));
}

TEST_F(Spawn, ADiscFacesItsNormal) {
  for (const dvec3 normal : {dvec3(0, 0, 1), dvec3(0, 0, -1), dvec3(1, -2, 3)}) {
    const ParticleSnapshot snapshot =
        scatter(fmt::format("{{ type = 'disc', normal = [{}, {}, {}] }}", normal.x, normal.y, normal.z));
    EXPECT_LT(max_abs(snapshot, [&](const Particle& p) { return glm::dot(p.position, normal); }), 1e-5);
    EXPECT_TRUE(is_uniform(snapshot, [](const Particle& p) { return radius(p) * radius(p); }, 0, 1));
  }
}

TEST_F(Spawn, ABoxIsFilledEvenlyAroundThePosition) {
  play(burst(20'000, "position = [10, 0, 0]\nspawn = [{ type = 'box', size = [2, 4, 6] }]"));
  const ParticleSnapshot snapshot = particles();
  EXPECT_TRUE(is_uniform(snapshot, column("x"), 9, 11));
  EXPECT_TRUE(is_uniform(snapshot, column("y"), -2, 2));
  EXPECT_TRUE(is_uniform(snapshot, column("z"), -3, 3));
}

TEST_F(Spawn, AGridFillsByIdAndStartsOver) {
  const ParticleSnapshot snapshot = scatter("{ type = 'grid', counts = [4, 3, 2], spacing = [1, 2, 3] }", 30);
  const auto error = [](const Particle& p) {
    const dvec3 cell(p.id % 4, p.id / 4 % 3, p.id / 12 % 2);
    return glm::distance(p.position, (cell - dvec3(1.5, 1, 0.5)) * dvec3(1, 2, 3));
  };
  EXPECT_EQ(max_abs(snapshot, error), 0);
}

TEST_F(Spawn, ADirectionalVelocityAddsToTheEmitters) {
  play(
      burst(1, "velocity = [1, 0, 0]\nspawn = [{ type = 'directional_velocity', direction = [0, 3, 4], speed = 10 }]"));
  EXPECT_TRUE(near(particles().at(0).velocity, {1, 6, 8}, 1e-4));
}

TEST_F(Spawn, ADirectionalVelocityFillsItsCone) {
  const ParticleSnapshot snapshot =
      scatter("{ type = 'directional_velocity', direction = [0, 0, -2], speed = 4, spread = 60 }");
  EXPECT_LT(max_abs(snapshot, [](const Particle& p) { return speed(p) - 4; }), 4e-3);
  EXPECT_TRUE(is_uniform(snapshot, column("vz"), -4, -2));
  EXPECT_TRUE(is_uniform(snapshot, heading, -pi, pi));
}

TEST_F(Spawn, APlanarDirectionalVelocityFillsItsFan) {
  const ParticleSnapshot snapshot = scatter("{ type = 'directional_velocity', spread = 45, planar = true }");
  EXPECT_EQ(max_abs(snapshot, column("vz")), 0);
  EXPECT_TRUE(is_uniform(snapshot, heading, pi / 4, 3 * pi / 4));
}

TEST_F(Spawn, ARadialVelocityPointsAwayFromThePosition) {
  play(burst(1000, "position = [5, 0, 0]\nspawn = [{ type = 'sphere' }, { type = 'radial_velocity', speed = -3 }]"));
  const auto error = [](const Particle& p) {
    return glm::distance(p.velocity, -3.0 * glm::normalize(p.position - dvec3(5, 0, 0)));
  };
  EXPECT_LT(max_abs(particles(), error), 1e-4);
}

TEST_F(Spawn, ARadialVelocityFromAPointGoesInEveryDirection) {
  EXPECT_TRUE(is_uniform(scatter("{ type = 'radial_velocity', speed = 2 }"), column("vy"), -2, 2));
  const ParticleSnapshot planar = scatter("{ type = 'radial_velocity', planar = true }");
  EXPECT_EQ(max_abs(planar, column("vz")), 0);
  EXPECT_TRUE(is_uniform(planar, heading, -pi, pi));
}

using Randomness = GpuTest;

TEST_F(Randomness, AnyTwoRandomValuesOfAParticleAreIndependent) {
  play(burst(100'000, R"toml(
    lifetime = { min = 1, max = 2 }
    attributes = { a = { min = 1, max = 2 }, b = { min = 1, max = 2 }, c = "vec2f(random(), random())", d = "random_step()" }
    velocity = { min = [0, 0, 0], max = [1, 1, 1] }
    spawn = [{ type = "box" }])toml"));
  const ParticleSnapshot snapshot = particles();
  const std::array names{"x", "y", "z", "vx", "vy", "vz", "lifetime", "a", "b", "c.x", "c.y", "d"};
  for (std::size_t i = 0; i < names.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) {
      EXPECT_NEAR(correlation(snapshot, column(names.at(i)), column(names.at(j))), 0, 0.02)
          << names.at(i) << " and " << names.at(j);
    }
  }
}

TEST_F(Randomness, NeighbouringIdsAndSeedsAreIndependent) {
  const EffectId effect = load(burst(100'000, "spawn = [{ type = 'box' }]"));
  const InstanceId first = spawn(effect, {.seed = 0});
  spawn(effect, {.seed = 1});
  frame(0);
  const ParticleSnapshot snapshot = particles(first);
  const ParticleSnapshot other = particles();
  const auto next = [&](const Particle& p) { return snapshot[(p.id + 1) % snapshot.size()].position.x; };
  EXPECT_NEAR(correlation(snapshot, column("x"), next), 0, 0.02);
  EXPECT_NEAR(correlation(snapshot, column("x"), [&](const Particle& p) { return other[p.id].position.x; }), 0, 0.02);
}

TEST_F(Randomness, AMillionPositionsAreDistinct) {
  play(burst(1'000'000, "spawn = [{ type = 'sphere' }]"));
  std::vector<std::array<double, 3>> positions;
  for (const Particle& p : particles()) positions.push_back({p.position.x, p.position.y, p.position.z});
  std::ranges::sort(positions);
  EXPECT_GE(positions.size() - std::ranges::unique(positions).size(), 999'000);
}

}  // namespace
}  // namespace mote::test
