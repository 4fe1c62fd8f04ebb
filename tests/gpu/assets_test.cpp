// Spawning from meshes and images, and motion from vector fields and orbits.
#include <cmath>
#include <numbers>

#include "support/canvas.hpp"

namespace mote::test {
namespace {

using Assets = GpuTest;

TEST_F(Assets, BirthsOnAMeshFollowItsArea) {
  // One triangle of area 8 at z = 0, and 2,000 of area 0.001 at z = 1 that face the other way.
  std::string& obj = texts["m.obj"] = "v 0 0 0\nv 4 0 0\nv 0 4 0\nf 1 2 3\n";
  for (int i = 0; i < 2000; ++i) obj += fmt::format("v {0} 0 1\nv {0} 0.002 1\nv {1} 0 1\nf -3 -2 -1\n", i, i + 1);
  play(burst(50'000, "spawn = [{ type = 'mesh', file = 'm.obj', speed = 2 }]\nattributes = { n = 'shape.normal' }"));
  ParticleSnapshot snapshot = particles();
  const auto is_on_small = [](const Particle& p) { return p.position.z == 1; };
  EXPECT_NEAR(fraction(snapshot, is_on_small), 0.2, 0.008);
  EXPECT_EQ(max_abs(snapshot, [&](const Particle& p) { return p.velocity.z - (is_on_small(p) ? -2 : 2); }), 0);
  EXPECT_EQ(max_abs(snapshot, [](const Particle& p) { return p["n.z"] - (p.velocity.z / 2); }), 0);
  std::erase_if(snapshot, is_on_small);
  EXPECT_TRUE(
      is_uniform(snapshot, [](const Particle& p) { return std::pow((p.position.x + p.position.y) / 4, 2); }, 0, 1));
}

TEST_F(Assets, AMeshAndItsNormalsRotateWithTheModuleAndTheInstance) {
  texts["m.obj"] = "v 0 0 1\nv 0.001 0 1\nv 0 0.001 1\nf 1 2 3";
  play(burst(1,
             "spawn = [{ type = 'mesh', file = 'm.obj', scale = 2, rotation = [0, 90, 0] }]\nattributes = { n = "
             "'shape.normal' }"),
       {.world_from_local = {0, 3, 0, 0, -3, 0, 0, 0, 0, 0, 3, 0, 0, 0, 0, 1}});
  EXPECT_TRUE(near(particles().at(0).position, {0, 6, 0}, 0.01));
  EXPECT_TRUE(near(particles().at(0).vector("n"), {0, 1, 0}, 1e-6));
}

TEST_F(Assets, BirthsOnAImageHaveItsColoursAndFollowItsAlpha) {
  // Red, then blue that is a fifth as opaque, over a clear row.
  images["i.png"] = {{2, 2}, {255, 0, 0, 255, 0, 0, 128, 51, 0, 255, 0, 0, 0, 255, 0, 0}};
  play(
      burst(30'000, "spawn = [{ type = 'image', file = 'i.png', width = 4 }]\nattributes = { color = 'shape.color' }"));
  const ParticleSnapshot snapshot = particles();
  for (const Particle& p : snapshot) {
    ASSERT_TRUE(
        near(p.color("color"), p.position.x < 0 ? dvec3(1, 0, 0) : dvec3(0, 0, linear_from_srgb(128 / 255.0)), 1e-4));
  }
  EXPECT_NEAR(fraction(snapshot, [](const Particle& p) { return p.position.x >= 0; }), 1.0 / 6, 0.01);
  EXPECT_TRUE(is_uniform(snapshot, column("y"), 0, 2));
}

TEST_F(Assets, AImagesColoursAreDrawnByDefault) {
  images["i.png"] = {{2, 1}, {255, 0, 0, 255, 0, 0, 255, 255}};
  play(burst(1000, "position = [32, 32]\nspawn = [{ type = 'image', file = 'i.png', width = 60 }]", "type = 'point'"));
  const HdrImage image = Canvas(gpu).draw(*this, DrawMode::automatic);
  EXPECT_EQ(image.total({.x = 32, .width = 32, .height = 64}).r, 0);
  EXPECT_EQ(image.total({.width = 32, .height = 64}).b, 0);
  EXPECT_EQ(image.total().r + image.total().b, 1000);
}

TEST_F(Assets, AFieldIsInterpolatedBetweenItsCellsAndEndsAtItsBox) {
  texts["f.fga"] = "2,1,2, 0,-1,-2, 4,1,2,  0,1,0, 0,3,0, 0,5,0, 0,7,0,";
  const auto speeds = [&](std::string_view keys) {
    play(
        burst(5, fmt::format("position = ['array(1.0, 2.0, 3.5, 4.5, 2.0)[p.id]', 0, 'select(-1.0, 0.0, p.id == 4u)']\n"
                             "update = [{{ type = 'vector_field', file = 'f.fga', strength = 2{} }}]",
                             keys)));
    run(0.1);
    std::vector<double> tenths;
    for (const Particle& p : particles()) tenths.push_back(std::round(p.velocity.y * 100) / 10);
    return tenths;
  };
  EXPECT_EQ(speeds(""), (std::vector<double>{2, 4, 6, 0, 8}));
  EXPECT_EQ(speeds(", tile = true"), (std::vector<double>{2, 4, 5, 3, 8}));
  EXPECT_EQ(speeds(", rate = 1000"), (std::vector<double>{20, 40, 60, 0, 80}));
}

TEST_F(Assets, ExpressionsHaveNoiseDirectionsAndRotation) {
  play(burst(20'000, R"toml(
    position = "random_direction()"
    velocity = "rotate(p.position, vec3f(90, 0, 90))"
    attributes = { here = "noise(p.position * 50)", near = "noise(p.position * 50 + 0.01)", far = "noise(p.position * 50 + 3)" })toml"));
  const ParticleSnapshot snapshot = particles();
  EXPECT_TRUE(is_uniform(snapshot, column("x"), -1, 1));
  EXPECT_LT(
      max_abs(snapshot,
              [](const Particle& p) { return glm::distance(p.velocity, {p.position.z, p.position.x, p.position.y}); }),
      1e-5);
  EXPECT_NEAR(max_abs(snapshot, column("here")), 1, 0.25);
  EXPECT_NEAR(mean(snapshot, column("here")), 0, 0.02);
  EXPECT_GT(correlation(snapshot, column("here"), column("near")), 0.99);
  EXPECT_NEAR(correlation(snapshot, column("here"), column("far")), 0, 0.03);
}

TEST_F(Assets, AnOrbitIsAnExactCircleThatOtherMotionCanLeave) {
  play(burst(2, R"toml(
    lifetime = inf
    position = [3, 0, 0]
    velocity = "vec3f(0.5, 0.25, 0) * f32(p.id)"
    update = [{ type = "orbit", center = [1, 0, 0], speed = 450 }])toml"));
  run(5);
  const ParticleSnapshot snapshot = particles();
  EXPECT_TRUE(near(snapshot.at(0).position, {1, 0, -2}, 2e-4));
  EXPECT_TRUE(near(snapshot.at(0).velocity, {-5 * std::numbers::pi, 0, 0}, 2e-3));
  EXPECT_TRUE(near(snapshot.at(1).position, {1, 1.25, -4.5}, 2e-3));
}

}  // namespace
}  // namespace mote::test
