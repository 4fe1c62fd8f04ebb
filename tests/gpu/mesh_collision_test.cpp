// Nothing passes through a mesh, or between two colliders, and nothing sticks in a crease.
#include <fmt/format.h>

#include <array>
#include <cmath>
#include <glm/gtc/matrix_transform.hpp>
#include <numbers>
#include <random>

#include "support/host.hpp"

namespace mote::test {
namespace {

using Triangles = std::vector<std::array<dvec3, 3>>;

Triangles operator+(Triangles a, const Triangles& b) {
  a.insert(a.end(), b.begin(), b.end());
  return a;
}

Triangles quad_of(const dvec3& a, const dvec3& b, const dvec3& c, const dvec3& d) { return {{a, b, c}, {a, c, d}}; }

/// The top comes last.
Triangles box_of(const dvec3& half) {
  Triangles box;
  for (const int axis : {0, 2, 1}) {
    for (const double side : {-1.0, 1.0}) {
      dvec3 w(0);
      dvec3 u(0);
      dvec3 v(0);
      w[axis] = side * half[axis];
      u[(axis + 1) % 3] = side * half[(axis + 1) % 3];
      v[(axis + 2) % 3] = half[(axis + 2) % 3];
      box = box + quad_of(w - u - v, w + u - v, w + u + v, w - u + v);
    }
  }
  return box;
}

Triangles open_box() {
  Triangles box = box_of(dvec3(1));
  box.resize(10);
  return box;
}

/// A V along z, 1 high, with its crease on the axis.
Triangles gutter_of(double degrees, double half_length = 1) {
  const double x = std::tan(glm::radians(degrees / 2));
  const double z = half_length;
  return quad_of({-x, 1, -z}, {-x, 1, z}, {0, 0, z}, {0, 0, -z}) +
         quad_of({0, 0, -z}, {0, 0, z}, {x, 1, z}, {x, 1, -z});
}

/// A profile of radii and heights, swept round y.
Triangles lathe_of(const std::vector<glm::dvec2>& profile, int sides = 16) {
  const auto vertex = [&](std::size_t at, int side) {
    const double angle = 2 * std::numbers::pi * (side % sides) / sides;
    return dvec3(profile[at].x * std::cos(angle), profile[at].y, profile[at].x * std::sin(angle));
  };
  Triangles mesh;
  for (std::size_t at = 1; at < profile.size(); ++at) {
    for (int i = 0; i < sides; ++i)
      mesh = std::move(mesh) + quad_of(vertex(at - 1, i), vertex(at, i), vertex(at, i + 1), vertex(at - 1, i + 1));
  }
  return mesh;
}

/// Half of the unit sphere, standing on the origin.
Triangles bowl_of(int rings) {
  std::vector<glm::dvec2> profile;
  for (int i = 0; i <= rings; ++i) {
    const double angle = std::numbers::pi / 2 * i / rings;
    profile.emplace_back(std::sin(angle), 1 - std::cos(angle));
  }
  return lathe_of(profile, 4 * rings);
}

/// The same convention as the `rotation` key.
glm::dmat3 euler_matrix(const dvec3& degrees) {
  glm::dmat4 matrix(1);
  for (const int axis : {2, 1, 0}) matrix = glm::rotate(matrix, glm::radians(degrees[axis]), glm::dmat3(1)[axis]);
  return {matrix};
}

bool segment_crosses(const Triangles& mesh, const dvec3& from, const dvec3& to) {
  const auto side = [](const dvec3& a, const dvec3& b, const dvec3& c, const dvec3& d) {
    return glm::dot(glm::cross(b - a, c - a), d - a);
  };
  return std::ranges::any_of(mesh, [&](const std::array<dvec3, 3>& triangle) {
    const auto& [a, b, c] = triangle;
    if (side(a, b, c, from) * side(a, b, c, to) >= 0) return false;
    const auto [low, high] = std::minmax({side(from, to, a, b), side(from, to, b, c), side(from, to, c, a)});
    return low >= 0 || high <= 0;
  });
}

struct MeshCollision : GpuTest {
  /// Saves the mesh randomly rotated, so that nothing lines up with its grid. Returns a collider that undoes the
  /// rotation.
  std::string collider_of(const Triangles& mesh) {
    std::mt19937 random(texts.size());
    const auto angle = [&] { return static_cast<double>(random() % 360); };
    const dvec3 degrees{angle(), angle(), angle()};
    const std::string name = save(mesh, glm::transpose(euler_matrix(degrees)));
    return fmt::format("type = 'collide_mesh', file = '{}', rotation = [{}, {}, {}]", name, degrees.x, degrees.y,
                       degrees.z);
  }

  std::string save(const Triangles& mesh, const glm::dmat3& rotation = glm::dmat3(1)) {
    const std::string name = fmt::format("mesh{}.obj", texts.size());
    std::string& text = texts[name];
    for (const auto& triangle : mesh) {
      for (const dvec3& corner : triangle) {
        const dvec3 v = rotation * corner;
        text += fmt::format("v {:.7f} {:.7f} {:.7f}\n", v.x, v.y, v.z);
      }
      text += "f -3 -2 -1\n";
    }
    return name;
  }

  using ToMeshSpace = std::function<dvec3(const dvec3& position, double seconds)>;

  /// How often the line between a particle's positions in successive steps crosses a triangle. In a convex room, or
  /// outside a convex body, bounces alone cannot make it do so.
  int crossings(
      const Triangles& mesh, int steps, const ToMeshSpace& local = [](const dvec3& at, double) { return at; }) {
    int count = 0;
    ParticleSnapshot before = particles();
    EXPECT_FALSE(before.empty());
    for (int step = 1; step <= steps; ++step) {
      frame(1.0 / 60);
      const ParticleSnapshot after = particles();
      EXPECT_EQ(after.size(), before.size());
      for (std::size_t i = 0; i < after.size(); ++i) {
        const dvec3 from = local(before[i].position, (step - 1) / 60.0);
        count += segment_crosses(mesh, from, local(after[i].position, step / 60.0)) ? 1 : 0;
      }
      before = after;
    }
    return count;
  }

  /// A V of each kind of collider, which opens by `degrees`.
  std::array<std::string, 3> creases(double degrees, std::string_view keys) {
    const double x = std::cos(glm::radians(degrees / 2));
    const double y = std::sin(glm::radians(degrees / 2));
    std::array<std::string, 3> colliders{fmt::format("{{ {}, {} }},", collider_of(gutter_of(degrees, 4)), keys)};
    for (const double side : {-1, 1}) {
      colliders[1] += fmt::format("{{ type = 'collide_plane', normal = [{}, {}, 0], {} }},", side * x, y, keys);
      colliders[2] += fmt::format(
          "{{ type = 'collide_box', size = [0.01, 20, 20], center = [{}, {}, 0], rotation = [0, 0, {}], {} }},",
          -0.005 * side * x, -0.005 * y, side * degrees / 2, keys);
    }
    return colliders;
  }

  static double speed_of(const Particle& p) { return glm::length(p.velocity); }
};

TEST_F(MeshCollision, VesselsHoldParticlesOfAnySpeedBounceAndFriction) {
  const Triangles crossed = quad_of({-1, -2, -2}, {1, 2, -2}, {1, 2, 2}, {-1, -2, 2}) +
                            quad_of({-2, -1.5, -2}, {2, 1.5, -2}, {2, 1.5, 2}, {-2, -1.5, 2});
  int vessel = 0;
  for (const Triangles& mesh : {gutter_of(20), gutter_of(90), gutter_of(150), lathe_of({{0, 0}, {0.3, 1}}), bowl_of(4),
                                open_box(), open_box() + crossed + box_of({1.5, 1.5, 0.001})}) {
    // Planes keep them from the rims.
    play(burst(128, fmt::format(R"toml(
      lifetime = inf
      position = [0, 0.7, 0]
      attributes = {{ bounce = "f32(p.id % 3u) / 2", friction = "f32(p.id % 2u)" }}
      spawn = [{{ type = "sphere", radius = 0.1 }}, {{ type = "radial_velocity", speed = "pow(1000.0, random()) - 1" }}]
      update = [
        {{ type = "gravity", acceleration = [0, -100, 0] }},
        {{ {}, bounce = "p.bounce", friction = "p.friction" }},
        {{ type = "collide_plane", point = [0, 0.9, 0], normal = [0, -1, 0], bounce = 1 }},
        {{ type = "collide_plane", point = [0, 0, 0.9], normal = [0, 0, -1] }},
        {{ type = "collide_plane", point = [0, 0, -0.9], normal = [0, 0, 1], bounce = 1 }},
      ])toml",
                                collider_of(mesh))));
    EXPECT_EQ(crossings(mesh, 40), 0) << vessel;
    // Wedged, they must not creep through either.
    run(5, 2);
    for (const Particle& p : particles()) {
      ASSERT_GT(p.position.y, vessel < 5 ? 0 : -1) << vessel;
      ASSERT_FALSE(vessel < 6 && segment_crosses(mesh, {0, 0.7, 0}, p.position)) << vessel;
    }
    engine.destroy(latest);
    ++vessel;
  }
}

TEST_F(MeshCollision, ParticlesSlideDownACreaseWithCoulombFriction) {
  for (const double degrees : {20, 90, 150}) {
    for (const std::string& colliders : creases(degrees, "bounce = 'p.bounce', friction = 'p.friction'")) {
      play(burst(64, fmt::format(R"toml(
        lifetime = inf
        position = [{{ min = -0.003, max = 0.003 }}, 0.03, {{ min = -3.9, max = -3 }}]
        attributes = {{ bounce = "f32(p.id % 2u) * 0.3", friction = "f32(p.id / 32u) * 0.02" }}
        update = [{{ type = "gravity", acceleration = [0, -10, 2] }}, {}])toml",
                                 colliders)));
      run(1.5);
      const ParticleSnapshot before = particles();
      run(0.5);
      for (const Particle& p : particles()) {
        // In a narrow V, the normal forces exceed the particle's weight.
        const double acceleration = 2 - (10 * p["friction"] / std::sin(glm::radians(degrees / 2)));
        const Particle& was = before.at(p.id);
        ASSERT_TRUE(near(p.velocity, {0, 0, was.velocity.z + (acceleration / 2)}, 2e-3)) << colliders << p.id;
        ASSERT_TRUE(near(p.position - was.position, {0, 0, (was.velocity.z / 2) + (acceleration / 8)}, 2e-3))
            << colliders << p.id;
        ASSERT_NEAR(p.position.y, 0.01, 0.0101) << colliders;
      }
      engine.destroy(latest);
    }
  }
}

TEST_F(MeshCollision, ParticlesLieStillInAFunnelAndCollideNoMore) {
  for (const double radius : {0.2, 1.0, 3.0}) {
    play(burst(64, fmt::format(R"(
      lifetime = inf
      position = {{ min = [-0.1, 0.9, -0.1], max = [0.1, 0.9, 0.1] }}
      update = [{{ type = "gravity" }}, {{ type = "drag", rate = 2 }}, {{ {}, bounce = 0.3 }}])",
                               collider_of(lathe_of({{0, 0}, {radius, 1}})))) +
         "[[emitter]]\ncapacity = 9999\ntrigger = { emitter = 'emitter0', on = 'collision' }");
    run(5, 2);
    const auto collisions = counts(latest, 1).spawned;
    EXPECT_GE(collisions, 64);
    run(0.5);
    EXPECT_EQ(counts(latest, 1).spawned, collisions) << radius;
    EXPECT_LT(max_abs(particles(), speed_of), 1e-3) << radius;
    EXPECT_LT(max_abs(particles(), [](const Particle& p) { return glm::length(p.position); }), 0.005) << radius;
    engine.destroy(latest);
  }
}

TEST_F(MeshCollision, AFunnelWithASpoutDrainsWholly) {
  for (const char* steps : {"", "steps_per_second = 240"}) {
    for (const double friction : {0.0, 0.1}) {
      play(steps + burst(1000, fmt::format(R"(
        lifetime = inf
        position = {{ min = [-0.5, 1.5, -0.5], max = [0.5, 1.5, 0.5] }}
        update = [{{ type = "gravity" }}, {{ {}, friction = {} }}, {{ type = "kill", when = "p.position.y < -0.5" }}])",
                                           collider_of(lathe_of({{0.12, -0.4}, {0.12, 0}, {1, 1}}, 24)), friction)));
      run(friction > 0 ? 5 : 15, 4);
      EXPECT_EQ(counts().alive, 0) << steps << ", friction " << friction;
      engine.destroy(latest);
    }
  }
}

TEST_F(MeshCollision, AParticleSwingsInABowlOfSmallTriangles) {
  play(burst(64, fmt::format(R"toml(
    lifetime = inf
    position = "vec3f(0, 1, 0) + rotate(vec3f(0.865, -0.499, 0), vec3f(0, 360 * random(), 0))"
    update = [{{ type = "gravity", acceleration = [0, -10, 0] }}, {{ {} }}])toml",
                             collider_of(bowl_of(48)))));
  const ParticleSnapshot start = particles();
  // Half the period of a pendulum that swings 60 degrees. Inelastic contacts that each turn it by an angle a take a²
  // of its energy, which adds up to a tenth.
  run(64.0 / 60);
  for (const Particle& p : particles())
    ASSERT_TRUE(near(p.position, start.at(p.id).position * dvec3(-0.965, 0.9, -0.965), 0.03)) << p.id;
}

TEST_F(MeshCollision, AMovingVesselCarriesWhatIsInIt) {
  // The lid cuts through the sides, so the mesh is not closed, and is hollow.
  const Triangles mesh = open_box() + quad_of({-2, 0.9, -2}, {2, 0.9, -2}, {2, 0.9, 2}, {-2, 0.9, 2});
  for (const double rate : {60, 1500}) {
    play(burst(256, fmt::format(R"toml(
      lifetime = inf
      position = [100, 0, 0]
      spawn = [{{ type = "sphere", radius = 0.8 }}]
      attributes = {{ bounce = "f32(p.id % 2u) / 2", friction = "f32(p.id % 3u) / 2" }}
      update = [{{ type = "gravity" }}, {{ type = "collide_mesh", file = "{}", {}, {}, {} }}])toml",
                                save(mesh), "center = 'vec3f(100, 0, 0) + vec3f(20, 10, 0) * time * time'",
                                fmt::format("rotation = 'vec3f(1, 0.5, 0.2) * {} * time'", rate),
                                "bounce = 'p.bounce', friction = 'p.friction'")));
    const auto local = [&](const dvec3& at, double time) {
      return (at - dvec3(100, 0, 0) - (dvec3(20, 10, 0) * time * time)) *
             euler_matrix(dvec3(1, 0.5, 0.2) * rate * time);
    };
    EXPECT_EQ(crossings(mesh, 90, local), 0) << rate;
    engine.destroy(latest);
  }
}

TEST_F(MeshCollision, AVesselThatChangesSizeKeepsWhatIsInIt) {
  const Triangles mesh = open_box();
  play(burst(128, fmt::format(R"toml(
    lifetime = inf
    position = {{ min = -0.9, max = [0.9, -0.8, 0.9] }}
    update = [{{ type = "gravity" }}, {{ {}, scale = "1 - 0.8 * time * (2 - time)" }}])toml",
                              collider_of(mesh))));
  const auto local = [](const dvec3& at, double time) { return at / (1 - (0.8 * time * (2 - time))); };
  EXPECT_EQ(crossings(mesh, 90, local), 0);
}

TEST_F(MeshCollision, AnotherColliderCannotPressParticlesThroughIt) {
  const Triangles mesh = open_box();
  play(burst(128, fmt::format(R"toml(
    lifetime = inf
    position = {{ min = [-0.9, -0.99, -0.9], max = [0.9, -0.9, 0.9] }}
    update = [
      {{ type = "gravity" }},
      {{ type = "collide_box", center = [0.5, "-0.3 - time", 0] }},
      {{ {} }},
      {{ type = "collide_sphere", center = [-0.5, -0.7, 0], radius = "2 * time" }},
    ])toml",
                              collider_of(mesh))));
  EXPECT_EQ(crossings(mesh, 30), 0);
}

TEST_F(MeshCollision, BoundsCannotPutParticlesBehindIt) {
  // A ramp that runs down through a wall. Moving a particle back to the wall would move it under the ramp.
  const Triangles mesh = quad_of({-2, 2, -2}, {-2, 2, 2}, {2, -2, 2}, {2, -2, -2});
  play(burst(256, fmt::format(R"toml(
    lifetime = inf
    position = {{ min = [-1, 1.1, -1], max = [0, 1.5, 1] }}
    velocity = [{{ min = 0, max = 30 }}, {{ min = -30, max = 0 }}, 0]
    update = [{{ type = "bounds", min = [-1, -9, -9], max = [0, 2, 9], bounce = "f32(p.id % 2u) / 2" }}, {{ type = "gravity" }}, {{ {} }}])toml",
                              collider_of(mesh))));
  EXPECT_EQ(crossings(mesh, 60), 0);
  run(4, 2);
  EXPECT_LT(max_abs(particles(), [](const Particle& p) { return std::hypot(p.position.x, p.position.y); }), 0.005);
  EXPECT_LT(max_abs(particles(), speed_of), 1e-3);
}

TEST_F(MeshCollision, AFlawedCubeIsSolid) {
  Triangles flipped = box_of(dvec3(1));
  for (const int i : {0, 1, 7}) std::swap(flipped[i][0], flipped[i][1]);
  Triangles inside_out = flipped;
  for (auto& triangle : inside_out) std::swap(triangle[0], triangle[1]);
  for (const Triangles& mesh : {flipped, inside_out, flipped + box_of({0.5, 0.5, 0.7})}) {
    const std::string collider = collider_of(mesh);
    play(burst(500,
               fmt::format("spawn = [{{ type = 'box', size = 2 }}]\nlifetime = inf\nupdate = [{{ {} }}]", collider)));
    run(0.1);
    // The field rounds the cube's edges off by less than this.
    const auto depth = [](const Particle& p) {
      return 1 - std::max({std::abs(p.position.x), std::abs(p.position.y), std::abs(p.position.z)});
    };
    EXPECT_LT(max_abs(particles(), depth), 0.025);
    engine.destroy(latest);

    play(burst(500, fmt::format(R"toml(
      spawn = [{{ type = "sphere", radius = 2, surface = true }}, {{ type = "set", velocity = "(random_direction() - p.position) * 20" }}]
      update = [{{ {}, bounce = "f32(p.id % 2u)" }}])toml",
                                collider)));
    EXPECT_EQ(crossings(mesh, 6), 0);
    engine.destroy(latest);
  }
}

TEST_F(MeshCollision, ParticlesBornOnASheetOrJustOffItKeepTheirSide) {
  const Triangles mesh = quad_of({-9, 0, -9}, {9, 0, -9}, {9, 0, 9}, {-9, 0, 9});
  // The last is thrown down from the sheet itself.
  for (const auto& [height, speed, side] :
       {std::tuple(1e-3, -1, 1), {-1e-3, 1, -1}, {0.0, 0, 1}, {0.0, 1, 1}, {0.0, -1, -1}}) {
    play(burst(200, fmt::format(R"(
      position = {{ min = [-8, {0}, -8], max = [8, {0}, 8] }}
      velocity = [0, {1}, 0]
      update = [{{ type = "gravity" }}, {{ {2} }}])",
                                height, speed, collider_of(mesh))));
    run(0.5);
    ASSERT_EQ(counts().alive, 200);
    for (const Particle& p : particles()) ASSERT_GT(p.position.y * side, 0) << height << " " << speed;
    engine.destroy(latest);
  }
}

TEST_F(MeshCollision, AGutterHoldsAFluidAndCloth) {
  const Triangles mesh = gutter_of(60);
  for (const char* solver : {R"(
      bursts = [{ count = 216 }]
      spawn = [{ type = "grid", counts = [6, 6, 6], spacing = 0.05 }]
      update = [{ type = "fluid", spacing = 0.05 },)",
                             R"(
      bursts = [{ count = 144 }]
      spawn = [{ type = "grid", counts = [12, 1, 12], spacing = 0.045 }]
      update = [{ type = "cloth" },)"}) {
    play(
        fmt::format("[[emitter]]\nlifetime = inf\nposition = [0, 0.6, 0]\nvelocity = [0, -2, 0]\n{} {{ type = "
                    "'gravity' }}, {{ {} }},"
                    "{{ type = 'bounds', min = [-9, -9, -0.5], max = [9, 0.9, 0.5] }}]",
                    solver, collider_of(mesh)));
    EXPECT_EQ(crossings(mesh, 40), 0) << solver;
    EXPECT_LT(mean(particles(), [](const Particle& p) { return p.position.y; }), 0.45) << solver;
    engine.destroy(latest);
  }
}

}  // namespace
}  // namespace mote::test
