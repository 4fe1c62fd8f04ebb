// Colliders, against closed forms.
#include <algorithm>
#include <cmath>

#include "support/host.hpp"

namespace mote::test {
namespace {

struct Collide : GpuTest {
  /// Under a gravity of 10.
  void drop(std::string_view collider, std::string_view keys) {
    play("steps_per_second = 240" +
         burst(1, fmt::format(
                      "lifetime = inf\n{}\nupdate = [{{ type = 'gravity', acceleration = [0, -10, 0] }}, {{ {} }}]",
                      keys, collider)));
  }

  /// Each has a top at y = 0 above the origin.
  static constexpr std::array floors{"type = 'collide_plane'",
                                     "type = 'collide_box', center = [0, -0.01, 0], size = [99, 0.02, 99]",
                                     "type = 'collide_sphere', center = [0, -2, 0], radius = 2"};
};

TEST_F(Collide, BounceHeightFollowsRestitutionAndThenComesToRest) {
  for (const char* floor : floors) {
    SCOPED_TRACE(floor);
    drop(fmt::format("{}, bounce = 0.5", floor), "position = [0, 1, 0]");
    run(0.670833);
    EXPECT_NEAR(particles().at(0).position.y, 0.25, 1e-3);
    run(1.5);
    for (int n = 0; n < 3; ++n) {
      frame(1.0 / 240);
      EXPECT_TRUE(near(particles().at(0).position, dvec3(0), 1e-6));
      EXPECT_TRUE(near(particles().at(0).velocity, dvec3(0), 1e-6));
    }
    engine.destroy(latest);
  }
}

TEST_F(Collide, FrictionIsCoulombs) {
  for (const char* floor : {floors[0], floors[1]}) {
    drop(fmt::format("{}, friction = 0.5", floor), "velocity = [3, 0, 4]");
    run(0.5);
    EXPECT_TRUE(near(particles().at(0).velocity, {1.5, 0, 2}, 1e-3));
    run(1);
    EXPECT_TRUE(near(particles().at(0).position, {1.5, 0, 2}, 1e-3));
  }
  for (const double friction : {0.8, 0.25}) {
    drop(fmt::format("type = 'collide_plane', normal = [3, 4, 0], friction = {}", friction), "");
    run(1);
    EXPECT_NEAR(glm::length(particles().at(0).position), std::max(6 - (8 * friction), 0.0) / 2, 2e-3);
  }
}

TEST_F(Collide, NothingTunnelsThroughAThinSlabOrASmallSphere) {
  for (const char* collider : {"type = 'collide_box', size = [0.1, 9, 9]", "type = 'collide_box', size = [0.1, 9]",
                               "type = 'collide_sphere', radius = 0.05"}) {
    // The wall behind it comes first in the list.
    play("steps_per_second = 30" + burst(2000, fmt::format(R"(
      position = [{{ min = -9, max = -1 }}, 0, 0]
      velocity = [50, 0, 0]
      update = [{{ type = "collide_plane", point = [0.3, 0, 0], normal = [-1, 0, 0] }}, {{ {}, bounce = 1 }}])",
                                                           collider)));
    run(0.5);
    EXPECT_LT(max_abs(particles(), [](const Particle& p) { return p.velocity.x + 50; }), 1e-3) << collider;
  }
}

TEST_F(Collide, ARoomOfThinWallsHoldsFastParticlesOutOfItsObstacles) {
  std::string walls;
  for (const char* side :
       {"[1.05, 0, 0], size = [0.1, 3, 3]", "[-1.05, 0, 0], size = [0.1, 3, 3]", "[0, 1.05, 0], size = [3, 0.1, 3]",
        "[0, -1.05, 0], size = [3, 0.1, 3]", "[0, 0, 1.05], size = [3, 3, 0.1]", "[0, 0, -1.05], size = [3, 3, 0.1]"}) {
    walls += fmt::format("{{ type = 'collide_box', center = {}, bounce = 0.9, friction = 0.1 }},", side);
  }
  play(burst(5000, fmt::format(R"(
    lifetime = inf
    spawn = [{{ type = "sphere", radius = 0.9 }}, {{ type = "radial_velocity", speed = {{ min = 0, max = 300 }} }}]
    update = [{{ type = "gravity" }}, {} {{ type = "collide_sphere", radius = 0.4, bounce = 0.9 }}])",
                               walls)));
  for (int n = 0; n < 6; ++n) {
    run(0.5);
    const ParticleSnapshot snapshot = particles();
    ASSERT_EQ(snapshot.size(), 5000);
    for (int axis = 0; axis < 3; ++axis)
      EXPECT_LT(max_abs(snapshot, [&](const Particle& p) { return p.position[axis]; }), 1 + 1e-5);
    EXPECT_LT(max_abs(snapshot, [](const Particle& p) { return 0.4 / glm::length(p.position); }), 1 + 1e-5);
  }
}

TEST_F(Collide, ItCanKillAndCanBeSwitchedOff) {
  play(burst(10, R"(
    lifetime = inf
    position = [0, 1, 0]
    velocity = [0, -4, 0]
    update = [{ type = "collide_plane", kill = true, when = "p.id < 4u" }])"));
  run(0.2);
  EXPECT_EQ(counts().alive, 10);
  run(0.3);
  EXPECT_EQ(counts().alive, 6);
  EXPECT_TRUE(near(particles().at(0).position, {0, -1, 0}, 1e-5));
}

}  // namespace
}  // namespace mote::test
