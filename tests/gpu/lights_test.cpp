// Point and spot lights, fog, shadows and emitted light, against closed forms.
#include <cmath>
#include <glm/geometric.hpp>
#include <numbers>
#include <random>

#include "support/lit_fixture.hpp"
#include "support/stage_fixture.hpp"

namespace mote::test {
namespace {

using Lights = LitTest;
INSTANTIATE_TEST_SUITE_P(Modes, Lights, testing::ValuesIn(all_modes), mode_name);

constexpr std::string_view white_wall = "blend = 'alpha'\nshape = 'square'\nsize = 6\nnormal = [0, 0, 1]\nlit = true";

dvec3 irradiance_on_wall(const std::vector<Light>& lights, const dvec3& at) {
  dvec3 sum(0);
  for (const Light& light : lights) {
    const dvec3 offset = dvec3(light.position[0], light.position[1], light.position[2]) - at;
    const double distance = glm::length(offset);
    const double window = std::pow(std::max(1 - std::pow(distance / light.range, 4), 0.0), 2);
    sum += dvec3(light.color[0], light.color[1], light.color[2]) * window * std::max(offset.z, 0.0) /
           std::pow(distance, 3);
  }
  return sum;
}

TEST_P(Lights, EveryKindOfDrawShowsTheColourOverTheDistanceSquaredAndAddsTheSun) {
  view.light = {.direction = {0, 0, -1}, .color = {0, 0, 0.25F}, .ambient = {0, 0.125F, 0}};
  view.lights = {{.position = {0, 0, 2}, .color = {2, 1, 1}}};
  for (const std::string_view keys : std::initializer_list<std::string_view>{
           white_wall, "blend = 'alpha'\nshape = 'disc'\nsize = 2\nlit = true",
           "blend = 'alpha'\nshape = 'square'\nsize = 0.5\nlit = true", "blend = 'opaque'\nsize = 2\nlit = true",
           "type = 'mesh'\nmesh = 'quad'", "type = 'point'\nlit = true"}) {
    place({0, 0, 0}, keys);
    EXPECT_TRUE(near(center(), {0.5, 0.375, 0.5}, 0.004)) << keys;
    engine.destroy(latest);
  }
}

TEST_P(Lights, AWallIsLitAtEachPixelByTheMostLightsThereCanBe) {
  switch_off_the_sun();
  std::mt19937 random(7);  // NOLINT(bugprone-random-generator-seed)
  std::uniform_real_distribution<float> unit(0, 1);
  while (view.lights.size() < max_lights) {
    view.lights.push_back({.position = {(6 * unit(random)) - 3, (6 * unit(random)) - 3, 0.5F + unit(random)},
                           .color = {0.1F * unit(random), 0.1F * unit(random), 0.05F},
                           .range = 1 + (4 * unit(random))});
  }
  for (const std::string_view keys : {white_wall, std::string_view("type = 'mesh'\nmesh = 'quad'\nsize = 6")}) {
    place({0, 0, 0}, keys);
    const HdrImage image = shot();
    for (std::uint32_t n = 0; n < 64; n += 6) {
      const dvec3 expected = irradiance_on_wall(view.lights, on_plane(n, 62 - n));
      EXPECT_TRUE(near(image.at(n, 62 - n), expected, (0.005 * expected.r) + 1e-4)) << keys << n;
    }
    engine.destroy(latest);
  }
  view.lights.emplace_back();
  submit([&](WGPUCommandEncoder encoder) { EXPECT_TRUE(refused(engine.prepare(encoder, view), "128")); });
}

TEST_P(Lights, AWidePuffGetsAllLightsAtItsCentreThoughOnlyFourVaryAcrossIt) {
  switch_off_the_sun();
  dvec3 expected(0);
  for (int i = 0; i < 12; ++i) {
    const dvec3 position = (2 + (0.25 * i)) * glm::normalize(dvec3(std::sin(i), std::cos(i), 0.2 * (i - 3)));
    const glm::vec3 at(position);
    view.lights.push_back({.position = {at.x, at.y, at.z}, .color = {1, static_cast<float>(i % 2), 0.5F}});
    const double half_lambert = std::pow(0.5 + (0.5 * glm::normalize(position).z), 2);
    expected += dvec3(1, i % 2, 0.5) * half_lambert / glm::dot(position, position);
  }
  place({0, 0, 0}, "blend = 'alpha'\nshape = 'disc'\nsize = 2\nlit = true");
  EXPECT_TRUE(near(center(), expected, 0.005));
}

TEST_P(Lights, ASpotLightEndsAtItsAngle) {
  switch_off_the_sun();
  view.lights = {
      {.type = Light::Type::spot, .position = {0, 0, 1}, .direction = {0, 0, -3}, .angle = 45, .penumbra = 0.2F}};
  place({0, 0, 0}, white_wall);
  const HdrImage image = shot();
  EXPECT_TRUE(
      near(image.at(middle + 10, middle), irradiance_on_wall(view.lights, on_plane(middle + 10, middle)), 0.003));
  const double in_penumbra = image.at(middle + 14, middle).r;
  EXPECT_GT(in_penumbra, 0);
  EXPECT_LT(in_penumbra, 0.5 * irradiance_on_wall(view.lights, on_plane(middle + 14, middle)).r);
  EXPECT_EQ(image.at(middle + 18, middle), dvec3(0));
}

TEST_P(Lights, ScatteringAddsTheHenyeyGreensteinLobe) {
  view.light = {.direction = {0, 0, 1}, .color = {1, 1, 1}, .ambient = {0, 0, 0}};
  place({0, 0, 0}, "blend = 'alpha'\nshape = 'disc'\nsize = 2\nlit = true\nscattering = 0.05");
  const auto lobe = [](double cosine) { return 0.05 * 0.64 / std::pow(1.36 - (1.2 * cosine), 1.5); };
  EXPECT_NEAR(center().r, lobe(1), 0.003);
  view.light.direction = {1, 0, 0};
  EXPECT_NEAR(center().r, 0.25 + lobe(0), 0.003);
}

TEST_P(Lights, FogReplacesWhatOccludesAndOnlyDimsWhatIsAdded) {
  images["dark.png"] = solid_image({2, 2}, {255, 0, 0, 255});
  view.fog = {.color = {0, 0.5F, 1}, .density = 0.125F};
  const double kept = std::exp(-0.125 * 8);
  const std::string square = "shape = 'square'\ncolor = [1, 0, 0]\nsize = 20\n";
  for (const auto& [keys, alpha] : std::initializer_list<std::pair<std::string, double>>{
           {square + "blend = 'alpha'", 1},
           {square + "blend = 'opaque'", 1},
           {square + "blend = 'add'", 0},
           {"blend = 'alpha'\ntexture = 'dark.png'\nsize = 20", 1},
           {"type = 'point'\ncolor = [1, 0, 0]", 0},
           {"type = 'mesh'\nmesh = 'quad'\nlit = false\ncolor = [1, 0, 0]", 1}}) {
    place({0, 0, -3}, keys);
    EXPECT_TRUE(near(center(), dvec3(kept, 0, 0) + dvec3(0, 0.5, 1) * alpha * (1 - kept), 0.002)) << keys;
    engine.destroy(latest);
  }
  // It goes by the distance, and not by the depth.
  place({0, 0, 0}, square);
  EXPECT_NEAR(shot().at(0, 0).r, std::exp(-0.125 * glm::distance(on_plane(0, 0), dvec3(0, 0, 5))), 0.002);
}

TEST_P(Lights, SquaredAndSmoothstepFogGoByTheDepth) {
  place({0, 0, 0}, "shape = 'square'\ncolor = [1, 0, 0]\nsize = 20");
  view.fog = {.density = 0.25F, .type = mote::Fog::Type::exponential_squared};
  EXPECT_NEAR(shot().at(0, 0).r, std::exp(-1.25 * 1.25), 0.002);
  view.fog = {.type = mote::Fog::Type::smoothstep, .start = 4, .end = 8};
  EXPECT_NEAR(shot().at(0, 0).r, 1 - glm::smoothstep(4.0, 8.0, 5.0), 0.002);
  view.fog.end = 4;
  submit([&](WGPUCommandEncoder encoder) { EXPECT_TRUE(refused(engine.prepare(encoder, view), "beyond its start")); });
}

TEST_P(Lights, ShadowsMultiplyTheCastersTransmittancesAndSpareTheCasters) {
  view.light = {.direction = {1, 0, -1}, .color = {1, 1, 1}, .ambient = {0, 0, 0}};
  place({0, 0, 0}, white_wall);
  const double lit = std::numbers::sqrt2 / 2;
  EXPECT_NEAR(center().r, lit, 0.002);
  // They are out of view, and still cast.
  constexpr std::string_view caster = "blend = 'alpha'\nshape = 'square'\nsize = 1\nopacity = 0.5\ncasts_shadow = true";
  place({-3, 0, 3}, caster);
  EXPECT_NEAR(center().r, 0.5 * lit, 0.015);
  place({-4.5, 0, 4.5}, caster);
  const HdrImage image = shot();
  EXPECT_NEAR(image.at(middle, middle).r, 0.25 * lit, 0.015);
  EXPECT_NEAR(image.at(middle, 4).r, lit, 0.002);
}

TEST_P(Lights, ARibbonCastsAnUnbrokenShadowBetweenItsParticles) {
  view.light = {.direction = {0, -1, -1}, .color = {1, 1, 1}, .ambient = {0, 0, 0}};
  place({0, 0, 0}, white_wall);
  play(burst(2, "position = 'vec3f(4 * f32(p.id) - 2, 3, 3)'",
             "type = 'ribbon'\nblend = 'alpha'\nshape = 'square'\nsize = 0.6\nopacity = 0.5\ncasts_shadow = true"));
  const HdrImage image = shot();
  const double lit = std::numbers::sqrt2 / 2;
  for (const std::uint32_t x : {12U, 25U, 32U, 47U}) EXPECT_NEAR(image.at(x, middle).r, 0.5 * lit, 0.02) << x;
  EXPECT_NEAR(image.at(middle, middle + 16).r, lit, 0.002);
}

TEST_P(Lights, ALoneCasterDoesNotShadeItself) {
  view.light = {.direction = {0, 0, -1}, .color = {1, 1, 1}, .ambient = {0, 0, 0}};
  place({0, 0, 0}, "blend = 'alpha'\nshape = 'disc'\nsize = 2\nlit = true\ncasts_shadow = true");
  EXPECT_NEAR(center().r, 1, 0.01);
}

TEST_P(Lights, ACloudOfSmallParticlesFollowsBeerLambertAndRepeats) {
  view.light = {.direction = {1, 0, -1}, .color = {1, 1, 1}, .ambient = {0, 0, 0}};
  place({0, 0, 0}, white_wall);
  // Enough for the dense path too. The light crosses a diameter.
  for (const std::uint32_t count : {100'000U, 300'000U}) {
    const double side = 0.004;
    const double density = count / (4.0 / 3 * std::numbers::pi);
    play(burst(count, "lifetime = inf\nposition = [-4, 0, 4]\nspawn = [{ type = 'sphere', radius = 1 }]",
               "blend = 'alpha'\nshape = 'square'\nsize = 0.004\nopacity = 0.5\ncasts_shadow = true"));
    const HdrImage image = shot();
    const double mean = image.total({middle - 3, middle - 3, 7, 7}).r / 49 * std::numbers::sqrt2;
    EXPECT_NEAR(mean, std::exp(-2 * density * 0.5 * side * side), 0.025) << count;
    EXPECT_EQ(shot(), image);
    engine.destroy(latest);
  }
}

TEST_P(Lights, EmittedLightIsRadianceTimesAreaOverPiAndTheDistanceSquared) {
  switch_off_the_sun();
  place({0, 0, 0}, white_wall);
  // Out of view. With more than are sampled, each of those stands for several.
  for (const std::uint32_t count : {1U, 100'000U}) {
    place({3, 0, 4}, fmt::format("shape = 'square'\nsize = 0.1\ncolor = [{}, 0, 0]\nemits_light = 2", 2000.0 / count),
          count);
    const double expected = 2 * 2000 * 0.01 / (std::numbers::pi * 25) * 0.8;
    EXPECT_TRUE(near(center(), {expected, 0, 0}, 0.03 * expected)) << count;
    engine.destroy(latest);
  }
  EXPECT_EQ(center(), dvec3(0));
}

TEST_P(Lights, EachInstanceEmitsFromItsOwnPlace) {
  switch_off_the_sun();
  place({0, 0, 0}, white_wall);
  const EffectId torch =
      load(burst(1, "lifetime = inf", "shape = 'square'\nsize = 0.01\ncolor = 1000\nemits_light = 1"));
  std::vector<Light> same;
  for (int i = 0; i < 20; ++i) {
    const auto x = static_cast<float>(i - 9.5);
    spawn(torch, {.world_from_local = translation(x, 3, 1)});
    const auto intensity = static_cast<float>(0.1 / std::numbers::pi);
    same.push_back({.position = {x, 3, 1}, .color = {intensity, intensity, intensity}});
  }
  frame(0);
  const dvec3 expected = irradiance_on_wall(same, on_plane(10, 2));
  EXPECT_TRUE(near(shot().at(10, 2), expected, 0.01 * expected.r));
}

TEST_P(Lights, AHostGetsTheShadowsAndTheEmittedLightOnItsOwnSurfaces) {
  const Canvas light(gpu, {.size = {65, 65}, .has_storage = true});
  view.light.direction = {1, 0, -1};
  view.scene_light = light.stage_frame().target;
  // The plane z = 0, for a near plane at 0.05.
  canvas.fill_depth({0, 0, 65, 40}, 1 - (0.05F / 5));
  shot();
  EXPECT_EQ(light.read_alpha().at((middle * 65) + middle), 1);
  place({-3, 0, 3}, "blend = 'alpha'\nshape = 'square'\nsize = 1\nopacity = 0.5\ncasts_shadow = true");
  place({3, 0, 4}, "shape = 'square'\nsize = 0.1\ncolor = [4000, 0, 0]\nemits_light = 1");
  shot();
  EXPECT_NEAR(light.read_alpha().at((middle * 65) + middle), 0.5, 0.02);
  EXPECT_TRUE(near(light.read().at(middle, middle), {40 / (std::numbers::pi * 25) * 0.8, 0, 0}, 0.005));
  EXPECT_EQ(light.read().at(middle, 50), dvec3(0));
}

struct LitSolids : StageTest {
  LitSolids() {
    scene.camera = {.fov = 44.219F};
    scene.light = {.direction = {1, 0, -1}, .color = {0, 0, 1}, .ambient = {0, 0, 0}};
  }
  dvec3 center() { return show(0, {.size = {65, 65}}).at(32, 32); }
};

TEST_F(LitSolids, AMeshHasItsVertexColoursAndTexturesWhereNothingIsInFront) {
  const auto wall = std::make_shared<Mesh>(
      Mesh{.vertices = {{{-9, -9, -1}, {0, 0, 1}},
                        {{9, -9, -1}, {0, 0, 1}},
                        {{0, 9, -1}, {0, 0, 1}},
                        {{-9, -9, 0}, {0, 0, 1}},
                        {{9, -9, 0}, {0, 0, 1}},
                        {{0, 9, 0}, {0, 0, 1}}},
           .colors = std::vector<Rgba8>(6, {255, 128, 255, 255}),
           .parts = {{3}, {3, std::make_shared<Image>(solid_image({2, 2}, {0, 255, 255, 255}))}}});
  scene.light = {.color = {0, 0, 0}, .ambient = {1, 1, 1}};
  scene.solids = {{.type = Solid::Type::mesh, .mesh = wall, .color = {1, 1, 0.5F}}};
  // The tone map is raw, so nothing is decoded.
  EXPECT_TRUE(near(center(), {0, 128 / 255.0, 0.5}, 0.002));
  scene.solids[0].mesh = std::make_shared<Mesh>(Mesh{.vertices = wall->vertices, .parts = wall->parts});
  EXPECT_TRUE(near(center(), {0, 1, 0.5}, 0.002));
  scene.solids.push_back({.type = Solid::Type::sphere, .color = {1, 1, 1}});
  EXPECT_TRUE(near(center(), {1, 1, 1}, 0.002));
}

TEST_F(LitSolids, RayCastAndMeshSolidsTakeLightsShadowsEmittedLightAndFog) {
  const auto wall =
      std::make_shared<Mesh>(Mesh{{{{-9, -9, 0}, {0, 0, 1}}, {{9, -9, 0}, {0, 0, 1}}, {{0, 9, 0}, {0, 0, 1}}}});
  for (const Solid::Type type : {Solid::Type::plane, Solid::Type::mesh}) {
    scene.solids = {{.type = type, .normal = {0, 0, 1}, .mesh = wall, .color = {1, 1, 1}}};
    scene.fog = {};
    scene.lights = {{.position = {0, 0, 2}, .color = {0, 2, 0}}};
    const double sun = std::numbers::sqrt2 / 2;
    EXPECT_TRUE(near(center(), {0, 0.5, sun}, 0.002));
    const InstanceId instance =
        play(burst(1, "position = [-3, 0, 3]",
                   "blend = 'alpha'\nshape = 'square'\nsize = 1\nopacity = 0.5\ncasts_shadow = true") +
             burst(1, "position = [3, 0, 4]", "shape = 'square'\nsize = 0.1\ncolor = [4000, 0, 0]\nemits_light = 1"));
    EXPECT_TRUE(near(center(), {40 / (std::numbers::pi * 25) * 0.8, 0.5, 0.5 * sun}, 0.015));
    engine.destroy(instance);
    scene.fog = {.color = {1, 0, 0}, .density = 0.2F};
    const double kept = std::exp(-1);
    EXPECT_TRUE(near(center(), {1 - kept, 0.5 * kept, sun * kept}, 0.002));
  }
}

}  // namespace
}  // namespace mote::test
