// Ribbons and meshes.
#include <algorithm>

#include "support/canvas.hpp"
#include "support/reference_rasterizer.hpp"

namespace mote::test {
namespace {

constexpr std::string_view band = "type = 'ribbon'\nshape = 'square'\nsize = 2";
constexpr Region between_them{.y = 12, .width = 64, .height = 36};

struct Ribbons : EveryMode {
  /// Two bands, 40 long, at y = 10 and y = 50.
  void expect_two_bands() {
    const HdrImage image = draw();
    EXPECT_EQ(image.total(between_them).r, 0);
    EXPECT_NEAR(image.total({.width = 64, .height = 12}).r, 80, 4);
    EXPECT_NEAR(image.total({.y = 48, .width = 64, .height = 12}).r, 80, 4);
  }
};

TEST_P(Ribbons, TwoInstancesAreNeverJoinedThroughManyGenerations) {
  // The larger capacity takes several segments, which are not in order of birth.
  for (const char* capacity : {"", "capacity = 70_000"}) {
    const EffectId effect = load(stream("200", fmt::format("lifetime = 0.2\nvelocity = [200, 0]\n{}", capacity), band));
    spawn(effect, {.world_from_local = translation(5, 10)});
    spawn(effect, {.world_from_local = translation(5, 50)});
    for (int n = 0; n < 5; ++n) {
      run(0.777);
      expect_two_bands();
    }
    engine.unload(effect);
  }
}

TEST_P(Ribbons, BirthOrderHoldsAcrossSegments) {
  play(stream("500_000", "lifetime = 0.2\nposition = [5, 10]\nvelocity = [200, 0]", band));
  run(0.5);
  EXPECT_NEAR(draw().total().r, 80, 2);
}

TEST_P(Ribbons, StrandsAndParentsAreNeverJoined) {
  play(stream("400", "lifetime = 0.2\nposition = [5, '10 + 40 * f32(p.id % 2u)']\nvelocity = [200, 0]",
              fmt::format("{}\nstrand = 'p.id % 2u'", band)));
  run(1);
  expect_two_bands();
  engine.destroy(latest);

  play(burst(2, "lifetime = 9\nposition = [-25, '10 + 40 * f32(p.id)']\nvelocity = [40, 0]") +
       "[[emitter]]\ntrigger = { emitter = 'emitter0', on = 'life', rate = 50 }\n[emitter.draw]\n" + std::string(band));
  run(2);
  expect_two_bands();
}

TEST_P(Ribbons, ATeleportBreaksOne) {
  play(stream("200", "velocity = [50, 0]", band), {.world_from_local = translation(5, 10)});
  run(0.4);
  unwrap(engine.teleport(latest, translation(5, 50)));
  run(0.4);
  EXPECT_EQ(draw().total(between_them).r, 0);
  EXPECT_NEAR(draw().total().r, 80, 2);
}

TEST_P(Ribbons, WhereOneCrossesItselfTheNearerPartIsOnTop) {
  for (const int toward : {1, -1}) {
    play(burst(4,
               fmt::format("position = ['array(10.0, 50.0, 30.0, 30.0)[p.id]', 'array(30.0, 30.0, 50.0, 10.0)[p.id]', "
                           "'{} * f32(p.id)']",
                           toward),
               "type = 'ribbon'\nshape = 'square'\nsize = 6\nblend = 'alpha'\ncolor = ['p.id < 2u', 0, 'p.id >= 2u']"));
    EXPECT_TRUE(near_f16(draw().at(30, 30), toward > 0 ? dvec3(0, 0, 1) : dvec3(1, 0, 0)));
    engine.destroy(latest);
  }
}

TEST_P(Ribbons, TheyKeepTheirWidthRoundCorners) {
  play(burst(3, "position = ['array(10.0, 40.0, 40.0)[p.id]', 'array(10.0, 10.0, 40.0)[p.id]']", band));
  EXPECT_NEAR(draw().total().r, 120, 0.5);
  engine.destroy(latest);
  play(burst(5, "position = ['10 + 9 * f32(p.id)', '10 + 40 * f32(p.id % 2u)']", band));
  EXPECT_NEAR(draw().total().r, 4 * 41 * 2, 3);
}

TEST_P(Ribbons, ANodeThatIsNotFiniteIsLeftOut) {
  images["t.png"] = solid_image({2, 2}, {255, 255, 255, 255});
  play(burst(3, "position = ['8 + 20 * f32(p.id)', 20]",
             fmt::format("{}\ntexture = 't.png'\nalong = 'sqrt(1.5 - f32(p.id))'", band)));
  EXPECT_NEAR(draw().total().r, 40, 0.1);
}

TEST_P(Ribbons, AThinOneKeepsItsEnergyAndATextureRunsAlongIt) {
  images["t.png"] = {{2, 1}, {255, 0, 0, 255, 0, 0, 255, 255}};
  play(burst(2, "position = ['8 + 48 * f32(p.id)', 20.3]",
             "type = 'ribbon'\nsize = 0.1\ntexture = 't.png'\nalong = 'f32(p.id)'"));
  const HdrImage image = draw();
  EXPECT_TRUE(near(image.total(), {2.4, 0, 2.4}, 0.03));
  EXPECT_LT(image.centroid(0).x + 8, image.centroid(2).x);
}

TEST_P(Ribbons, ATextureRunsStraightWhereTheyTaper) {
  Image& stripe = images["t.png"] = solid_image({1, 16}, {0, 0, 0, 255});
  std::fill_n(stripe.rgba.begin() + 28, 8, 255);
  play(burst(3, "position = ['2 + 30 * f32(p.id)', 32]",
             "type = 'ribbon'\ntexture = 't.png'\nsize = '60 - 24 * f32(p.id)'"));
  const HdrImage image = draw();
  for (std::uint32_t x = 2; x < 62; ++x) {
    EXPECT_NEAR(image.total({x, 0, 1, 32}).r, image.total({x, 32, 1, 32}).r, 0.02) << x;
    EXPECT_NEAR(image.total({x, 0, 1, 64}).r, (60 - (0.8 * (x - 1.5))) / 8, 0.15) << x;
  }
}

TEST_P(Ribbons, ATextureDoesNotKinkInAMitredLink) {
  // The middle link is mitred at both ends, and the stripe crosses it half way.
  Image& stripe = images["t.png"] = solid_image({16, 1}, {0, 0, 0, 255});
  std::fill_n(stripe.rgba.begin() + 28, 8, 255);
  play(burst(4, "position = ['array(12.0, 12.0, 52.0, 52.0)[p.id]', 'array(60.0, 16.0, 16.0, 60.0)[p.id]']",
             "type = 'ribbon'\ntexture = 't.png'\nsize = 20\nalong = 'f32(p.id)'"));
  const HdrImage image = draw();
  for (std::uint32_t y = 7; y < 25; ++y) {
    EXPECT_GT(image.at(32, y).r, 0.5) << y;
    EXPECT_NEAR(image.total({24, y, 8, 1}).r, image.total({32, y, 8, 1}).r, 0.02) << y;
  }
}

TEST_P(Ribbons, ATextureDoesNotBleedAcrossTheirWidth) {
  Image& half = images["t.png"] = solid_image({64, 64}, {255, 255, 255, 255});
  std::fill_n(half.rgba.begin(), half.rgba.size() / 2, 0);
  play(burst(2, "position = ['8 + 48 * f32(p.id)', 20.3]", "type = 'ribbon'\ntexture = 't.png'\nsize = 10"));
  EXPECT_EQ(draw().total({.width = 64, .height = 19}).r, 0);
  EXPECT_NEAR(draw().total().r, 240, 3);
}

TEST_P(Ribbons, OneEndOfATextureDoesNotBleedIntoTheOther) {
  images["t.png"] = {{4, 1}, {255, 255, 255, 255, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0}};
  play(burst(2, "position = ['8 + 47.7 * f32(p.id)', 20]",
             "type = 'ribbon'\ntexture = 't.png'\nsize = 10\nalong = 'f32(p.id)'"));
  for (const std::uint32_t samples : {1, 4}) {
    const HdrImage image = draw({.samples = samples});
    EXPECT_EQ(image.total({32, 0, 32, 64}).r, 0);
    EXPECT_TRUE(near_f16(image.at(8, 20).r, 1));
  }
}

TEST_P(Ribbons, TheyDoNotFoldWhereTheyTurnTighterThanTheyAreWide) {
  const EffectId effect =
      load("params = { turn = 0, heading = 0, spacing = 1 }" +
           burst(41,
                 "attributes.angle = 'params.heading + select(0.0, params.turn, p.id > 20u)'\n"
                 "position = '32 + vec2f(cos(p.angle), sin(p.angle)) * (f32(p.id) - 20) * params.spacing'",
                 "type = 'ribbon'\nshape = 'square'\nsize = 20"));
  for (int n = 0; n < 12; ++n) {
    engine.destroy(latest);
    spawn(effect);
    set("turn", {(0.35F * static_cast<float>(n)) - 1.95F});
    set("heading", {2.4F * static_cast<float>(n)});
    set("spacing", {1 + (0.7F * static_cast<float>(n % 3))});
    frame(0);
    // Its two straight arms, which may overlap.
    const ParticleSnapshot nodes = particles();
    ReferenceRasterizer arms(view_through(pixel_camera, {64, 64}));
    for (const dvec3& end : {nodes.front().position, nodes.back().position}) {
      const dvec3 corner = nodes[20].position;
      const dvec3 across = glm::normalize(glm::cross(end - corner, dvec3(0, 0, 1))) * 10.0;
      arms.add({corner - across, corner + across, end + across, end - across});
    }
    const HdrImage image = draw();
    for (std::uint32_t i = 0; i < 64 * 64; ++i) {
      ASSERT_GE(image.pixels[i].r, std::min(arms.count_covering(i % 64, i / 64, 0.8), 1) - 0.01) << n << " at " << i;
      ASSERT_LE(image.pixels[i].r, std::max(arms.count_near(i % 64, i / 64, 0.8), 1) + 0.01) << n << " at " << i;
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Mode, Ribbons, testing::ValuesIn(all_modes), mode_name);

struct Meshes : GpuTest {
  /// A plate 2 wide and 10 high, that stands on the origin.
  Meshes() { texts["plate.obj"] = "v -1 0 0\nv 1 0 0\nv 1 10 0\nv -1 10 0\nvt 0 0\nvt 0 1\nf 1/1 2/1 3/2 4/2"; }

  HdrImage plate(std::string_view draw_keys, std::string_view keys = "") {
    engine.destroy(latest);
    play(burst(1, fmt::format("position = [32, 32]\n{}", keys),
               fmt::format("type = 'mesh'\nfile = 'plate.obj'\n{}", draw_keys)));
    run(0.5);
    return draw({.has_depth = true});
  }

  HdrImage draw(const CanvasDesc& desc = {}) { return Canvas(gpu, desc).draw(*this, DrawMode::automatic); }
};

TEST_F(Meshes, TheyAreScaledRotatedAndAligned) {
  EXPECT_EQ(plate("lit = false\nsize = 2\nscale = [2, 1, 1]").total({28, 32, 8, 20}).r, 160);
  EXPECT_TRUE(near(plate("lit = false\nrotation = [0, 0, 90]").centroid(), {27, 32, 0}, 0));
  EXPECT_TRUE(near(plate("lit = false\nspin = [0, 0, 360]").centroid(), {32, 27, 0}, 0));
  EXPECT_TRUE(near(plate("lit = false\naxis = 'p.velocity'", "velocity = [10, 0]").centroid(), {42, 32, 0}, 0));
  EXPECT_TRUE(near(plate("lit = false\naxis = [0, -1, 0]").centroid(), {32, 27, 0}, 0));
  EXPECT_TRUE(near(plate("lit = false\naxis = 'p.velocity'").centroid(), {32, 37, 0}, 0));
}

TEST_F(Meshes, BothSidesAreLitByTheirNormal) {
  const double cosine = 0.45 / glm::length(dvec3(0.4, 0.8, 0.45));
  for (const char* rotation : {"", "rotation = [0, 180, 0]"})
    EXPECT_NEAR(plate(rotation).at(32, 35).r, 0.2 + (0.8 * cosine), 2e-3) << rotation;
}

TEST_F(Meshes, TheyTakeTexturesAndBlends) {
  images["t.png"] = {{1, 2}, {255, 0, 0, 255, 0, 0, 255, 255}};
  const HdrImage image = plate("lit = false\ntexture = 't.png'\nblend = 'alpha'\nopacity = 0.5");
  EXPECT_TRUE(near(image.at(32, 34), {0, 0, 0.5}, 0.005));
  EXPECT_TRUE(near(image.at(32, 39), {0.5, 0, 0}, 0.005));
}

TEST_F(Meshes, WithAlphaTheirNearFacesLieOverTheirFarOnes) {
  images["t.png"] = {{2, 1}, {255, 0, 0, 255, 0, 0, 255, 255}};
  texts["plate.obj"] =
      "v 0 0 1\nv 9 0 1\nv 0 9 1\nv 0 0 -1\nv 0 9 -1\nv 9 0 -1\nvt 0 0\nvt 1 0\nf 1/1 2/1 3/1\nf 4/2 5/2 6/2";
  const std::string draw_keys = "lit = false\ntexture = 't.png'\nblend = 'alpha'\nopacity = 0.5\n";
  EXPECT_TRUE(near_f16(plate(draw_keys).at(33, 33), {0.5, 0, 0.25}));
  EXPECT_TRUE(near_f16(plate(draw_keys + "rotation = [0, 180, 0]").at(30, 33), {0.25, 0, 0.5}));
}

TEST_F(Meshes, MirroredOrInsideOutTheirNearFacesAreStillOnTop) {
  images["t.png"] = {{2, 1}, {255, 0, 0, 255, 0, 0, 255, 255}};
  const std::string corners = "v -9 -9 1\nv 9 -9 1\nv 0 9 1\nv -9 -9 -1\nv 0 9 -1\nv 9 -9 -1\nvt 0 0\nvt 1 0\n";
  for (const char* faces : {"f 1/1 2/1 3/1\nf 4/2 5/2 6/2", "f 2/1 1/1 3/1\nf 5/2 4/2 6/2"}) {
    texts["plate.obj"] = corners + faces;
    for (const char* scale : {"-1, 1, 1", "-1, -1, 1", "1, -2, 1"}) {
      const std::string draw_keys =
          fmt::format("lit = false\ntexture = 't.png'\nblend = 'alpha'\nopacity = 0.5\nscale = [{}]", scale);
      EXPECT_TRUE(near_f16(plate(draw_keys).at(32, 32), {0.5, 0, 0.25})) << scale << faces;
    }
    Mat4 mirror = translation(64, 0);
    mirror[0] = -1;
    plate("lit = false\ntexture = 't.png'\nblend = 'alpha'\nopacity = 0.5", "space = 'local'");
    unwrap(engine.teleport(latest, mirror));
    EXPECT_TRUE(near_f16(draw().at(32, 32), {0.5, 0, 0.25})) << faces;
  }
}

TEST_F(Meshes, EveryParticleGetsOne) {
  play(burst(600, "position = ['2 * f32(p.id % 30u) + 1', '2 * f32(p.id / 30u)']\nlifetime = 'f32(p.id % 2u)'",
             "type = 'mesh'\nfile = 'plate.obj'\nlit = false\nscale = [1, 0.1, 1]"));
  EXPECT_EQ(draw({.has_depth = true}).total().r, 600);
}

}  // namespace
}  // namespace mote::test
