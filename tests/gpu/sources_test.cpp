// Spawning on point clouds, text, and meshes with colours and animations.
#include <cmath>

#include "support/canvas.hpp"
#include "support/models.hpp"

namespace mote::test {
namespace {

using Sources = GpuTest;

TEST_F(Sources, EachPointIsBornOnceWithItsColourAndNormalAndNeverDies) {
  models["p"] = {.positions = {{1, 2, 3}, {NAN, 0, 0}, {4, 5, 6}},
                 .normals = {{0, 0, 2}, {1, 0, 0}, {0, 0, 0}},
                 .colors = {{255, 0, 128, 255}, {}, {0, 255, 0, 51}}};
  play("[[emitter]]\nspawn = { type = 'points', file = 'p' }\nattributes = { c = 'shape.color', n = 'shape.normal' }");
  run(3);
  const ParticleSnapshot all = particles();
  ASSERT_EQ(all.size(), 2);
  EXPECT_EQ(all[0].position, dvec3(1, 2, 3));
  EXPECT_EQ(all[1].position, dvec3(4, 5, 6));
  EXPECT_TRUE(near(all[0].color("c"), {1, 0, linear_from_srgb(128 / 255.0)}, 1e-5));
  EXPECT_NEAR(all[1]["c.a"], 0.2, 1e-6);
  EXPECT_TRUE(near(all[0].vector("n"), {0, 0, 1}, 1e-6));
  EXPECT_TRUE(near(all[1].vector("n"), {0, 1, 0}, 1e-6));
}

TEST_F(Sources, BirthsWrapRoundThePointsWhichCanBeCentred) {
  texts["p.obj"] = "v 10 0 0\nv 12 0 0\nv 14 0 0";
  play(burst(7, "spawn = { type = 'points', file = 'p.obj', centered = true, scale = 2, rotation = [0, 0, 90] }"));
  ASSERT_EQ(particles().size(), 7);
  for (const Particle& p : particles()) EXPECT_TRUE(near(p.position, {0, (4.0 * (p.id % 3)) - 4, 0}, 1e-5));
}

TEST_F(Sources, SurveyCoordinatesKeepTheirDetailAndCloudsStayAligned) {
  models["a"] = {.origin = {512345, 5412345, 300}, .positions = {{0.001F, 0, 0}, {0.002F, 0, 0}}};
  models["b"] = {.origin = {512355, 5412345, 300}, .positions = {{0, 0.003F, 0}}};
  const InstanceId both = play(
      "[[emitter]]\nspawn = { type = 'points', file = 'a' }\n[[emitter]]\nspawn = { type = 'points', file = 'b' }");
  EXPECT_TRUE(near(particles().at(1).position, {0.002, 0, 0}, 1e-7));
  EXPECT_TRUE(near(particles(both, 1).at(0).position, {10, 0.003, 0}, 1e-6));
  EXPECT_EQ(engine.info(unwrap(engine.effect_of(both)))->survey_origin, (std::array<double, 3>{512345, 5412345, 300}));
}

TEST_F(Sources, ZerosAreMissesOnlyInSurveyCoordinates) {
  const auto load_obj = [&](const char* text) {
    models["a"] = unwrap(decode_obj(text, ModelUse::points));
    play("[[emitter]]\nspawn = { type = 'points', file = 'a', centered = true }");
    return particles();
  };
  const auto surveyed = load_obj("v 0 0 0\nv 512345.001 5412345 0\nv 0 0 0\nv 512345.003 5412345 0");
  ASSERT_EQ(surveyed.size(), 2U);
  EXPECT_TRUE(near(surveyed[1].position, {0.001, 0, 0}, 1e-7));
  EXPECT_TRUE(near(load_obj("v 0 0 0\nv 2 0 0\nv 4 0 0").at(0).position, {-2, 0, 0}, 1e-7));
}

TEST_F(Sources, ACloudCanSpanSeveralLayersOfItsTexture) {
  std::vector<Vec3>& positions = models["p"].positions;
  positions.resize(4'300'000);
  positions.back() = {1, 2, 3};
  texts["last.wgsl"] =
      "fn last(p: Particle, file: Points) -> Particle { var q = p; q.position = point_in(file, 4299999u).position; "
      "return q; }";
  play("modules = ['last.wgsl']" + burst(1, "spawn = { type = 'last', file = 'p' }"));
  EXPECT_EQ(particles().at(0).position, dvec3(1, 2, 3));
}

TEST_F(Sources, TextIsCentredOnItsLettersAndScaledByTheEm) {
  // Two of four by three pixels, at two pixels to the em.
  Image image{{4, 3}, std::vector<std::uint8_t>(48)};
  std::fill_n(image.rgba.begin() + 4, 8, 255);
  rendered_texts["f.ttfhi"] = {image, 2};
  play(burst(20'000, "spawn = { type = 'text', text = 'hi', font = 'f.ttf', height = 4 }"));
  const ParticleSnapshot all = particles();
  EXPECT_TRUE(is_uniform(all, column("x"), -2, 2));
  EXPECT_TRUE(is_uniform(all, column("y"), -1, 1));
  rendered_texts[" "] = {{{1, 1}, {0, 0, 0, 0}}, 2};
  EXPECT_TRUE(refused(try_load(burst(1, "spawn = { type = 'text', text = ' ' }")), "no visible letters"));
}

TEST_F(Sources, AMeshGivesItsVertexColourTimesItsTexture) {
  Model& model = models["m"] = square_model();
  model.colors = {{0, 255, 255, 255}, {255, 255, 255, 255}, {255, 255, 255, 255}, {0, 255, 255, 255}};
  model.textures = {{{1, 2}, {255, 255, 0, 255, 255, 0, 255, 255}}};
  model.parts = {{6, 0}};
  play(burst(2000, "spawn = { type = 'mesh', file = 'm' }\nattributes = { c = 'shape.color' }"));
  for (const Particle& p : particles())
    ASSERT_TRUE(near(p.color("c"), {p.position.x, p.position.y > 0.5, p.position.y <= 0.5}, 1e-5));
}

TEST_F(Sources, BirthsFollowTheAnimatedSurfaceAndInheritItsVelocity) {
  models["m"] = hinged_model({0, 0, 4});
  play(stream("1000", R"(
    lifetime = 9
    inherit_velocity = 0.5
    attributes = { at = "p.position", when_born = "time" }
    spawn = { type = "mesh", file = "m", animation = "lift", animation_speed = 2, animation_offset = 0.25 })"));
  run(2);
  const ParticleSnapshot all = particles();
  const auto phase = [](const Particle& p) { return std::fmod((2 * p["when_born"]) + 0.25, 2); };
  EXPECT_GT(fraction(all, [&](const Particle& p) { return std::abs(p["at.z"] - (2 * phase(p) * p["at.x"])) < 1e-4; }),
            0.998);
  EXPECT_LT(max_abs(all, [](const Particle& p) { return p.velocity.z - (2 * p["at.x"]); }), 1e-3);
  EXPECT_TRUE(refused(try_load(burst(1, "spawn = { type = 'mesh', file = 'm', animation = 'lifts' }")), "'lift'"));
}

TEST_F(Sources, AnAnimatedMeshCollidesInItsRestPose) {
  models["m"] = hinged_model({0, 0, 4});
  play(burst(1, R"(
    lifetime = 9
    position = [0.5, 0.25, 1]
    velocity = [0, 0, -1]
    update = { type = "collide_mesh", file = "m", bounce = 0 })"));
  run(2);
  EXPECT_NEAR(particles().at(0).position.z, 0, 0.02);
}

struct MeshDraws : EveryMode {};

TEST_P(MeshDraws, HaveTheirVertexColoursAndTheTextureOfEachPart) {
  Model& model = models["m"] = square_model();
  model.colors = {{0, 255, 255, 255}, {255, 255, 255, 255}, {255, 255, 255, 255}, {0, 255, 255, 255}};
  model.textures = {solid_image({4, 4}, {255, 0, 255, 255})};
  model.parts = {{3, 0}, {3, -1, {1, 1, 0, 1}}};
  play(burst(1, "", "type = 'mesh'\nfile = 'm'\nsize = 64\nlit = false"));
  const HdrImage image = draw({.has_depth = true});
  EXPECT_TRUE(near(image.at(47, 8), {47.5 / 64, 0, 1}, 2e-3));
  EXPECT_TRUE(near(image.at(15, 50), {15.5 / 64, 1, 0}, 2e-3));
}

TEST_P(MeshDraws, AreAnimated) {
  models["m"] = hinged_model({2, 0, 0});
  play(burst(1, "lifetime = 9",
             "type = 'mesh'\nfile = 'm'\nanimation = 'lift'\nanimation_offset = 0.5\nsize = 16\nlit = false"));
  run(1);
  EXPECT_NEAR(draw({.has_depth = true}).total().r, 16 * 16 * 2.5, 1);
}

INSTANTIATE_TEST_SUITE_P(Modes, MeshDraws, testing::ValuesIn(all_modes), mode_name);

}  // namespace
}  // namespace mote::test
