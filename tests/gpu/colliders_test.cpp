// Colliders beyond the simplest: capsules, meshes, the scene's depth, and those that move.
#include <algorithm>
#include <cmath>
#include <glm/trigonometric.hpp>
#include <numbers>

#include "support/canvas.hpp"

namespace mote::test {
namespace {

struct Colliders : GpuTest {
  Colliders() {
    texts["cube.obj"] =
        "v -1 -1 -1\nv 1 -1 -1\nv 1 1 -1\nv -1 1 -1\nv -1 -1 1\nv 1 -1 1\nv 1 1 1\nv -1 1 1\n"
        "f 4 3 2 1\nf 5 6 7 8\nf 1 2 6 5\nf 2 3 7 6\nf 3 4 8 7\nf 4 1 5 8";
    texts["sheet.obj"] = "v -0.5 -2 -2\nv 0.5 2 -2\nv 0.5 2 2\nv -0.5 -2 2\nf 1 2 3 4";
    texts["blade.obj"] = "v 0 0 -1\nv 3.5 0 -1\nv 3.5 0 1\nv 0 0 1\nf 1 2 3 4";
  }

  /// Fires particles from a sphere of radius 5 towards the origin, fast enough to tunnel through any collider in a
  /// step.
  ParticleSnapshot bombard(std::string_view collider) {
    play("steps_per_second = 10" +
         burst(3000, fmt::format(R"toml(
      attributes = {{ aim = {{ min = -0.2, max = 0.2 }} , n = [0, 0, 0] }}
      spawn = [{{ type = "sphere", radius = 5, surface = true }}, {{ type = "set", velocity = "(p.aim - p.position) * 30" }}]
      update = [{{ {}, kill = true }}])toml",
                                 collider)) +
         "[[emitter]]\ntrigger = { emitter = 'emitter0', on = 'collision' }\nattributes = { n = 'event.normal' }");
    run(0.2);
    EXPECT_EQ(counts().alive, 0) << collider;
    return particles(latest, 1);
  }
};

TEST_F(Colliders, ACapsuleIsHitOnItsSurface) {
  for (const Particle& p : bombard("type = 'collide_capsule', start = [-1, 0, 0], end = [1, 0, 0], radius = 0.4")) {
    const dvec3 outward = p.position - dvec3(std::clamp(p.position.x, -1.0, 1.0), 0, 0);
    ASSERT_TRUE(near(outward / 0.4, p.vector("n"), 1e-4));
  }
}

TEST_F(Colliders, ARotatedBoxAndAMeshOfItAreHitOnItsSurface) {
  for (const auto& [collider, tolerance] : {std::pair("type = 'collide_box', size = 1", 1e-5),
                                            {"type = 'collide_mesh', file = 'cube.obj', scale = 0.5", 0.01}}) {
    const ParticleSnapshot hits = bombard(fmt::format("{}, center = [0.1, 0, 0], rotation = [0, 0, 30]", collider));
    const auto height = [](const Particle& p) {
      const dvec3 at = p.position - dvec3(0.1, 0, 0);
      const double c = std::sqrt(0.75);
      return std::max({std::abs((c * at.x) + (at.y / 2)), std::abs((c * at.y) - (at.x / 2)), std::abs(at.z)}) - 0.5;
    };
    EXPECT_LT(max_abs(hits, height), tolerance) << collider;
    EXPECT_LT(std::abs(mean(hits, height)), tolerance / 10) << collider;
  }
}

TEST_F(Colliders, NothingPassesThroughAnOpenSheetFromEitherSide) {
  play("steps_per_second = 30" + burst(4000, R"toml(
    attributes = { side = "f32(p.id % 2u) * 2 - 1" }
    position = ["p.side * (1 + 5 * random())", { min = -1, max = 1 }, { min = -1, max = 1 }]
    velocity = ["p.side * -mix(20.0, 300.0, random())", 0, 0]
    update = [{ type = "collide_mesh", file = "sheet.obj", bounce = 0.8 }])toml"));
  run(0.5);
  EXPECT_EQ(fraction(particles(), [](const Particle& p) { return p.velocity.x * p["side"] > 13; }), 1);
}

TEST_F(Colliders, ParticlesComeToRestOnAMesh) {
  play(burst(200, R"(
    lifetime = inf
    position = { min = [-0.8, 1.5, -0.8], max = [0.8, 2, 0.8] }
    update = [{ type = "gravity" }, { type = "collide_mesh", file = "cube.obj", bounce = 0.3, friction = 0.5 }])"));
  run(2);
  EXPECT_LT(max_abs(particles(), [](const Particle& p) { return p.position.y - 1; }), 1e-3);
  EXPECT_LT(max_abs(particles(), [](const Particle& p) { return glm::length(p.velocity); }), 1e-3);
}

TEST_F(Colliders, AKinematicOneHitsAllInItsPathAtAnyFrameRate) {
  for (const int fps : {20, 60, 144}) {
    play("[params]\nbat = [-1, 0, 0]" + burst(500, R"(
      lifetime = inf
      position = [{ min = 5, max = 20 }, 0, 0]
      update = [{ type = "collide_box", center = "params.bat", size = [0.01, 1, 1], bounce = 0.5 }])"));
    for (int n = 1; n <= fps / 2; ++n) {
      set("bat", {-1 + (50.0F * static_cast<float>(n) / static_cast<float>(fps)), 0, 0});
      frame(1.0 / fps);
    }
    EXPECT_LT(max_abs(particles(), [](const Particle& p) { return p.velocity.x - 75; }), 0.05) << fps;
    engine.destroy(latest);
  }
}

TEST_F(Colliders, ARotatingBladeHitsAllInItsPath) {
  // Each rotates 90° about z, starting along x, and moves many times its thickness in a step.
  for (const char* blade :
       {"type = 'collide_box', size = [8, 0.01, 1], rotation = [0, 0, '90 * time']",
        "type = 'collide_mesh', file = 'blade.obj', rotation = [0, 0, '90 * time']",
        "type = 'collide_capsule', radius = 0.005, start = 0, end = 'rotate(vec3f(4, 0, 0), vec3f(0, 0, 90 * time))'",
        "type = 'collide_plane', normal = 'rotate(vec3f(0, 1, 0), vec3f(0, 0, 90 * time))'"}) {
    const auto sweep_blade = [&](std::string_view response) {
      play("steps_per_second = 20" +
           burst(500, fmt::format(R"toml(
        lifetime = inf
        position = "rotate(vec3f(2 + random(), 0, 0), vec3f(0, 0, 30 + 50 * random()))"
        attributes = {{ home = "p.position" }}
        update = [{{ {}, {} }}])toml",
                                  blade, response)) +
           "[[emitter]]\nlifetime = 9\ncapacity = 999\ntrigger = { emitter = 'emitter0', on = 'collision' }\n"
           "attributes = { home = 'parent.home' }");
      run(1);
    };
    sweep_blade("bounce = 1");
    ASSERT_EQ(counts().alive, 500) << blade;
    for (const Particle& p : particles()) {
      // Twice the blade's speed there, along its normal at some time within that step.
      const dvec3 expected = glm::cross(dvec3(0, 0, std::numbers::pi), p.vector("home"));
      ASSERT_NEAR(glm::length(p.velocity) / glm::length(expected), 1, 0.02) << blade;
      ASSERT_GT(glm::dot(glm::normalize(p.velocity), glm::normalize(expected)), std::cos(glm::radians(6.0))) << blade;
    }
    sweep_blade("kill = true");
    EXPECT_EQ(counts().alive, 0) << blade;
    EXPECT_EQ(counts(latest, 1).alive, 500) << blade;
    EXPECT_LT(
        max_abs(particles(latest, 1), [](const Particle& p) { return glm::distance(p.position, p.vector("home")); }),
        0.01)
        << blade;
  }
}

TEST_F(Colliders, NoneIsLeftBehindAFastBlade) {
  for (const int degrees : {5, 30, 60}) {
    for (const double bounce : {0.0, 0.5}) {
      play(burst(2000, fmt::format(R"toml(
        lifetime = inf
        position = "rotate(vec3f(0.5 + random(), 0, 0), vec3f(0, 0, 2 + 175 * random()))"
        update = [{{ type = "collide_box", size = [1e4, 0.01, 1], rotation = [0, 0, "{} * time"], bounce = {} }}])toml",
                                   60 * degrees, bounce)));
      for (int step = 1; step * degrees <= 240; ++step) {
        frame(1.0 / 60);
        const double angle = glm::radians(static_cast<double>(step * degrees));
        for (const Particle& p : particles()) {
          ASSERT_GT(glm::dot(p.position, dvec3(-std::sin(angle), std::cos(angle), 0)), 0) << degrees << " " << step;
        }
      }
      engine.destroy(latest);
    }
  }
}

TEST_F(Colliders, ATurntableCarriesWhatRestsOnItThoughTheHostWrapsItsAngle) {
  for (const int fps : {24, 60, 144}) {
    play("[params]\nyaw = 170" + burst(1, R"(
      lifetime = inf
      position = [1, 0, 0]
      velocity = [0, 0, -1.570796]
      update = [
        { type = "gravity" },
        { type = "collide_box", center = [0, -0.5, 0], size = [4, 1, 4], rotation = [0, "params.yaw", 0], friction = 1 },
      ])"));
    for (int n = 1; n <= fps; ++n) {
      set("yaw", {std::remainder(170 + (90.0F * static_cast<float>(n) / static_cast<float>(fps)), 360.0F)});
      frame(1.0 / fps);
    }
    EXPECT_TRUE(near(particles().at(0).position, {0, 0, -1}, 2e-3)) << fps;
    engine.destroy(latest);
  }
}

TEST_F(Colliders, ALiftCarriesWhatRestsOnItAndATeleportHitsNothing) {
  play(burst(1, R"toml(
    lifetime = inf
    update = [{ type = "gravity" }, { type = "collide_plane", point = "vec3f(1, 2, 0) * time", friction = 9 }])toml"));
  run(1);
  EXPECT_TRUE(near(particles().at(0).velocity, {1, 2, 0}, 1e-3));
  EXPECT_NEAR(particles().at(0).position.y, 2, 1e-5);

  play(burst(1, "position = [5, 0, 0]\nupdate = [{ type = 'collide_sphere', center = 'origin' }]"));
  unwrap(engine.teleport(latest, translation(10)));
  run(0.1);
  EXPECT_TRUE(near(particles().at(0).velocity, dvec3(0), 0));
}

TEST_F(Colliders, BetweenStepsNoneIsDrawnBehindWhatItBouncedOff) {
  for (const char* ending : {"bounce = 1", "kill = true"}) {
    play("steps_per_second = 1" + burst(1,
                                        fmt::format(R"(
      lifetime = 9
      position = [10.5, 10.5]
      velocity = [20, 40]
      update = [{{ type = "collide_plane", point = [0, 40.5], normal = [0, -1], {} }}])",
                                                    ending),
                                        "type = 'point'"));
    run(0.5);
    EXPECT_TRUE(near(Canvas(gpu).draw(*this, DrawMode::automatic).centroid(), {20.5, 30.5, 0}, 0)) << ending;
    run(0.4);
    EXPECT_EQ(Canvas(gpu).draw(*this, DrawMode::automatic).at(28, 34).r, ending[0] == 'b' ? 1 : 0);
    engine.destroy(latest);
  }
}

TEST_F(Colliders, AHostsDepthStopsWhatComesAtItAndNothingBesideIt) {
  for (const auto& [samples, reversed] : {std::pair(1U, false), {4U, false}, {1U, true}}) {
    Canvas canvas(gpu, {.has_depth = true, .samples = samples, .reversed_depth = reversed});
    canvas.fill_depth({.width = 32, .height = 64}, 0.5F);
    submit([&](WGPUCommandEncoder encoder) { unwrap(engine.collide_with(encoder, canvas.view(DrawMode::automatic))); });
    play(burst(64,
               "position = ['f32(p.id) + 0.5', 9, 10]\nvelocity = [0, 0, -100]\nupdate = [{ type = 'collide_depth', "
               "bounce = 1 }]"));
    run(0.3);
    for (const Particle& p : particles()) EXPECT_NEAR(p.position.z, p.id < 32 ? 20 : -20, 0.01) << p.id;
    engine.destroy(latest);
  }
}

}  // namespace
}  // namespace mote::test
