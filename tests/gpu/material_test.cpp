// Material modules, texture addressing, 3D billboards and distortion.
#include <cmath>
#include <numbers>

#include "support/lit_fixture.hpp"
#include "support/stage_fixture.hpp"

namespace mote::test {
namespace {

Image image_of(Size size, const std::function<std::array<std::uint8_t, 4>(std::uint32_t x, std::uint32_t y)>& texel) {
  Image image{size};
  for (std::uint32_t y = 0; y < size.height; ++y) {
    for (std::uint32_t x = 0; x < size.width; ++x) std::ranges::copy(texel(x, y), std::back_inserter(image.rgba));
  }
  return image;
}

struct Materials : LitTest {
  /// Each covers the 64 pixels round the middle one, with u to the right and v down.
  static constexpr std::array kinds{"shape = 'square'\nsize = 4\nblend = 'alpha'",
                                    "type = 'mesh'\nmesh = 'quad'\nsize = 4\nlit = false\nblend = 'alpha'"};

  Materials() {
    const auto byte = [](std::uint32_t value) { return static_cast<std::uint8_t>(value); };
    images["ramp.png"] =
        image_of({64, 1}, [&](auto x, auto) { return std::array{byte((4 * x) + 2), byte(0), byte(0), byte(255)}; });
    // Red on the left, and green at the top.
    images["quarters.png"] = image_of({16, 16}, [&](auto x, auto y) {
      return std::array{byte(x < 8 ? 255 : 0), byte(y < 8 ? 255 : 0), byte(255), byte(255)};
    });
  }

  HdrImage shaded(std::string_view kind, std::string_view keys) {
    place({0, 0, 0}, fmt::format("{}\n{}", kind, keys));
    HdrImage image = shot();
    engine.destroy(latest);
    return image;
  }

  static dvec3 at_uv(const HdrImage& image, double u, double v) {
    return image.at(static_cast<std::uint32_t>(std::lround(64 * u)), static_cast<std::uint32_t>(std::lround(64 * v)));
  }
};
INSTANTIATE_TEST_SUITE_P(Modes, Materials, testing::ValuesIn(all_modes), mode_name);

TEST_P(Materials, SetReadsTheSurfaceAndTheCamera) {
  for (const char* kind : kinds) {
    const HdrImage image = shaded(kind, R"toml(color = [1, 2, 3, 0.5]
material = [{ type = "set", color = "surface.color * vec4f(surface.uv, 1, 1)" },
            { type = "set", glow = "vec3f(0, 0, surface.position.x + camera.position.z + f32(surface.front))" }])toml");
    EXPECT_TRUE(near(at_uv(image, 0.75, 0.25), 0.5 * dvec3(0.75, 0.5, 3 + 1 + 5 + 1), 0.01)) << kind;
  }
}

TEST_P(Materials, KeysReadTheParticleParamsAndTimeBesideTheSurface) {
  for (const char* kind : kinds) {
    play("[params]\ngain = [2, 3, 4]\n" + burst(1, "lifetime = 2\nattributes = { heat = 0.25 }",
                                                fmt::format(R"toml({}
material = [{{ type = "set", color = "vec3f(surface.uv.x * p.age + p.heat, params.gain.y * surface.uv.y, time + f32(p.id) + 0 * surface.uv.x)" }},
            {{ type = "set", color = 9, when = "surface.uv.x > p.heat * 3.5" }}])toml",
                                                            kind)));
    run(0.5);
    const HdrImage image = shot();
    EXPECT_TRUE(near(at_uv(image, 0.75, 0.25), {0.625, 0.75, 0.5}, 0.005)) << kind;
    EXPECT_TRUE(near(at_uv(image, 0.9375, 0.25), dvec3(9), 0.01)) << kind;
    engine.destroy(latest);
  }
}

TEST_P(Materials, OneThatChangesNothingDrawsAsNone) {
  for (const std::string_view blend : {"add", "alpha", "premultiplied", "opaque"}) {
    const std::string keys = fmt::format(
        "blend = '{}'\nsize = 3\ncolor = [0.5, 0.25, 1, 0.75]\nglow = 0.125\nlit = true\ntexture = 'quarters.png'\n"
        "rotation = 20\nshape = 'disc'",
        blend);
    EXPECT_LT(largest_difference(shaded(keys, ""), shaded(keys, "material = { type = 'set' }")), 0.005) << blend;
  }
}

TEST_P(Materials, ScrollMovesTheTextureWhereverItIsButOnlyLaterModules) {
  for (const char* kind : kinds) {
    place({0, 0, 0}, fmt::format(R"({}
texture = "quarters.png"
material = [{{ type = "mask", texture = "ramp.png" }}, {{ type = "scroll", speed = [0.5, 0], tiling = [1, 2] }}])",
                                 kind));
    run(1);
    const HdrImage image = shot();
    EXPECT_TRUE(near(at_uv(image, 0.25, 0.125), 0.25 * dvec3(0, 1, 1), 0.01)) << kind;
    EXPECT_TRUE(near(at_uv(image, 0.75, 0.375), 0.75 * dvec3(1, 0, 1), 0.01)) << kind;
    EXPECT_TRUE(near(at_uv(image, 0.75, 0.625), 0.75 * dvec3(1, 1, 1), 0.01)) << kind;
    engine.destroy(latest);
  }
}

TEST_P(Materials, ErosionGoesFromWholeToGoneBehindItsEdge) {
  for (const char* kind : kinds) {
    play("[params]\namount = 0\n" + burst(1, "",
                                          fmt::format(R"({}
material = {{ type = "erode", texture = "ramp.png", amount = "params.amount", edge = 0.125, edge_color = [0, 4, 0] }})",
                                                      kind)));
    EXPECT_TRUE(near(shot().total({1, 1, 63, 63}), dvec3(63 * 63), 1)) << kind;
    set("amount", {0.5});
    const HdrImage image = shot();
    EXPECT_EQ(at_uv(image, 0.40625, 0.5), dvec3(0)) << kind;
    EXPECT_TRUE(near(at_uv(image, 0.46875, 0.5), {0, 4, 0}, 0.01)) << kind;
    EXPECT_TRUE(near(at_uv(image, 0.625, 0.5), dvec3(1), 0.01)) << kind;
    set("amount", {1});
    EXPECT_EQ(shot().total(), dvec3(0)) << kind;
    engine.destroy(latest);
  }
}

TEST_P(Materials, AnOpaqueDrawErodesByNoiseAndShowsWhatIsBehind) {
  place({0, 0, -1}, "shape = 'square'\nsize = 9\ncolor = [0, 1, 0]");
  const dvec3 mean = shaded("shape = 'square'\nsize = 4.2\nblend = 'opaque'\ncolor = [1, 0, 0]",
                            "material = { type = 'erode', tiling = 4 }")
                         .total() /
                     (65.0 * 65);
  EXPECT_NEAR(mean.r, 0.5, 0.1);
  EXPECT_NEAR(mean.r + mean.g, 1, 0.002);
}

TEST_P(Materials, CoarseShadingDeepInSmokeStaysCloseToTheHardwaresFullRate) {
  view.lights = {{.position = {1, 0, 2}, .color = {4, 2, 1}}};
  play(burst(
      60, "spawn = [{ type = 'sphere', radius = 1 }]",
      "size = 3\nblend = 'alpha'\nopacity = 0.5\nlit = true\ncasts_shadow = true\nrotation = { min = 0, max = 360 }\n"
      "material = { type = 'erode', amount = 0.3, softness = 0.3 }"));
  const HdrImage image = shot();
  EXPECT_GT(image.at(middle, middle).r, 0.1);
  view.mode = GetParam() == DrawMode::raster ? DrawMode::compute : DrawMode::raster;
  // Compute finds the light once for each quad of pixels.
  const auto quads_of = [](const HdrImage& whole) {
    HdrImage quads({32, 32});
    for (std::uint32_t y = 0; y < 32; ++y) {
      for (std::uint32_t x = 0; x < 32; ++x) quads.at(x, y) = whole.total({2 * x, 2 * y, 2, 2}) / 4.0;
    }
    return quads;
  };
  EXPECT_GT(psnr(quads_of(image), quads_of(shot())), 40);
}

TEST_P(Materials, TheOtherModulesFollowTheirFormulas) {
  images["flat.png"] = solid_image({2, 2}, {255, 128, 255, 255});
  view.light = {.direction = {-1, 0, 0}, .color = {1, 1, 1}, .ambient = {0, 0, 0}};
  const auto at = [&](std::string_view kind, std::string_view keys) { return at_uv(shaded(kind, keys), 0.25, 0.5); };
  EXPECT_TRUE(near(at(kinds[0],
                      "color = 0.25\nmaterial = { type = 'gradient_map', gradient = { curve = [[0, [0, 1, 0]], [0.5, "
                      "[2, 0, 0]]] } }"),
                   {1, 0.5, 0}, 0.005));
  EXPECT_NEAR(at(kinds[0], "material = { type = 'camera_fade', near = 5, far = 5.5 }").r, 2 * (std::hypot(5, 1) - 5),
              0.005);
  EXPECT_NEAR(at(kinds[1], "color = 0\nmaterial = { type = 'fresnel', power = 1, color = 10 }").r,
              10 * (1 - (5 / std::hypot(5, 1))), 0.005);
  EXPECT_NEAR(
      at(kinds[0], "texture = 'quarters.png'\nmaterial = { type = 'distort_uv', texture = 'flat.png', strength = 0.5 }")
          .r,
      0, 0.005);
  for (const std::string_view kind :
       {"type = 'mesh'\nmesh = 'quad'\nsize = 4\n", "size = 4\nshape = 'square'\nlit = true\nnormal = [0, 0, 1]\n"}) {
    EXPECT_NEAR(at(kind, "material = { type = 'normal_map', texture = 'flat.png' }").r, std::numbers::sqrt2 / 2, 0.005)
        << kind;
    EXPECT_NEAR(at(kind, "material = [{ type = 'normal_map', texture = 'flat.png' }, { type = 'toon', bands = 4 }]").r,
                2.0 / 3, 0.005)
        << kind;
  }
}

TEST_P(Materials, TheBackFaceHasItsOwnColour) {
  const auto at = [&](std::string_view kind, std::string_view keys) { return at_uv(shaded(kind, keys), 0.25, 0.5); };
  const std::string_view back = "color = [1, 0, 0]\nmaterial = { type = 'back_face', color = [0, 0, 1] }";
  EXPECT_TRUE(near(at(kinds[1], back), {1, 0, 0}, 0.005));
  EXPECT_TRUE(near(at(fmt::format("{}\nrotation = [0, 180, 0]", kinds[1]), back), {0, 0, 1}, 0.005));
  EXPECT_TRUE(near(at(fmt::format("{}\ntilt = [0, 10, 0]", kinds[0]), back), {1, 0, 0}, 0.005));
  EXPECT_TRUE(near(at(fmt::format("{}\ntilt = [0, 170, 0]", kinds[0]), back), {0, 0, 1}, 0.005));
}

TEST_P(Materials, ARibbonInterpolatesWhatItsMaterialReadsOfItsParticles) {
  play(burst(2, "position = 'vec3f(4 * f32(p.id) - 2, 0, 0)'", R"toml(type = "ribbon"
shape = "square"
size = 2
along = "f32(p.id)"
material = { type = "set", color = "vec3f(p.position.x + 2, surface.uv)" })toml"));
  EXPECT_TRUE(near(shot().at(48, middle + 8), {3, 0.75, 0.75}, 0.01));
}

TEST_P(Materials, UsersModulesOfOneNameStayApartInOneView) {
  for (const int side : {-1, 1}) {
    texts["tint.wgsl"] = fmt::format(R"(//! keys.gain = {{ default = 1 }}
const TINT = vec3f({}, 1, 0);
fn tint(s: Surface, gain: f32) -> Surface {{ var out = s; out.color = vec4f(TINT * gain, 1); return out; }})",
                                     side + 1);
    play("modules = 'tint.wgsl'\n" +
         burst(1, fmt::format("position = [{}, 0, 0]", side),
               fmt::format("shape = 'square'\nsize = 1\nmaterial = {{ type = 'tint', gain = {} }}", side + 3)));
  }
  const HdrImage image = shot();
  EXPECT_TRUE(near(image.at(16, middle), {0, 2, 0}, 0.005));
  EXPECT_TRUE(near(image.at(48, middle), {8, 4, 0}, 0.005));
}

TEST_P(Materials, EmittersThatShareCodeKeepTheirOwnNumbersAndTextures) {
  std::string text;
  for (const int side : {-1, 1}) {
    text += burst(1, fmt::format("position = [{}, 0, 0]", side),
                  fmt::format("shape = 'square'\nsize = 1\nmaterial = [{{ type = 'set', color = {} }}, {{ type = "
                              "'mask', texture = '{}.png' }}]",
                              side + 3, side < 0 ? "ramp" : "quarters"));
  }
  play(text);
  const HdrImage image = shot();
  EXPECT_NEAR(image.at(12, middle).r, 0.5, 0.02);
  EXPECT_NEAR(image.at(44, middle).r, 4, 0.02);
}

TEST_P(Materials, FlipsMirrorTheTextureAndNearestKeepsItsTexelsSharp) {
  for (const char* kind : kinds) {
    const HdrImage image = shaded(kind, "texture = 'quarters.png'\nflip_x = true\nfilter = 'nearest'");
    EXPECT_TRUE(near(image.at(middle - 1, middle - 1), {0, 1, 1}, 0.002)) << kind;
    EXPECT_TRUE(near(image.at(middle + 1, middle + 1), {1, 0, 1}, 0.002)) << kind;
    EXPECT_TRUE(
        near(at_uv(shaded(kind, "texture = 'quarters.png'\nflip_y = 'p.id == 0'"), 0.25, 0.25), {1, 0, 1}, 0.002))
        << kind;
  }
}

TEST_P(Materials, ABillboardTumblesPastStraightUpWithNoFlip) {
  view = canvas.view(GetParam(), {.eye = {0, 4, 3}});
  for (const std::string_view keys :
       {"tumble = [-90, 0, 0]", "normal = 'rotate(vec3f(0, 0, 1), vec3f(-90 * p.age, 0, 0))'"}) {
    place({0, 0, 0}, fmt::format("size = 3\ntexture = 'quarters.png'\n{}", keys));
    run(0.9);
    for (int n = 0; n < 3; ++n) {
      const HdrImage image = shot();
      EXPECT_LT(image.centroid(0).x, middle - 5) << keys << n;
      EXPECT_LT(image.centroid(1).y, middle - 3) << keys << n;
      run(0.1);
    }
    engine.destroy(latest);
  }
}

/// A lens of 32 pixels. Half way to its rim, at 8, its normal's x is a half, and so it shows what is 4 nearer its
/// centre.
constexpr std::array lenses{"blend = 'distort'\nshape = 'disc'\nsize = 2\ndistortion = 0.25",
                            "blend = 'distort'\ntype = 'mesh'\nmesh = 'sphere'\nsize = 2\ndistortion = 0.25"};
constexpr std::string_view gradient_wall =
    "shape = 'square'\nsize = 9\nmaterial = { type = 'set', color = 'vec3f(16 * surface.position.x + 32)' }";

TEST_P(Materials, DistortionDisplacesTheHostsColourUnlessItIsHidden) {
  const Canvas scene(gpu, {.size = {65, 65}});
  const Camera flat{.type = Camera::Type::orthographic, .height = 65 / 16.0F};
  place({0, 0, 0}, gradient_wall);
  scene.draw(*this, scene.view(GetParam(), flat));
  engine.destroy(latest);
  view = canvas.view(GetParam(), flat);
  view.color = scene.stage_frame().target;
  for (const char* lens : lenses) {
    place({0, 0, 0}, lens);
    canvas.fill_depth({0, 40, 65, 25}, 0);
    const HdrImage image = shot();
    EXPECT_NEAR(image.at(middle + 8, middle).r, 36, 0.1) << lens;
    EXPECT_EQ(image.at(middle + 20, middle).r, 0) << lens;
    EXPECT_EQ(image.at(middle + 4, 42).r, 0) << lens;
    engine.destroy(latest);
  }
}

using Refraction = StageTest;

TEST_F(Refraction, TheStageDistortsParticlesToo) {
  scene.camera = {.type = Camera::Type::orthographic, .height = 65 / 16.0F};
  play(burst(1, "position = [0, 0, -2]", gradient_wall));
  for (const char* lens : lenses) {
    play(burst(1, "", lens));
    const Canvas canvas(gpu, {.size = {65, 65}});
    StageFrame linear = canvas.stage_frame();
    linear.linear = true;
    render(linear);
    EXPECT_NEAR(canvas.read().at(40, 32).r, 36, 0.1) << lens;
    EXPECT_NEAR(canvas.read().at(52, 32).r, 52, 0.1) << lens;
    engine.destroy(latest);
  }
}

TEST_F(Refraction, NothingInFrontIsRepeated) {
  scene.camera = {.type = Camera::Type::orthographic, .height = 65 / 16.0F};
  scene.background = {0, 0, 0};
  play(burst(1, "position = [0, 0, 2]", "type = 'mesh'\nmesh = 'box'\nscale = [0.3, 9, 0.1]\nlit = false"));
  play(burst(1, "", lenses[0]));
  const HdrImage image = show(0, {.size = {65, 65}});
  EXPECT_GT(image.at(32, 32).r, 0.5);
  EXPECT_EQ(image.total({36, 0, 29, 65}).r, 0);
}

TEST_F(Refraction, ALiquidMagnifiesTheSolidsBehindIt) {
  scene.camera = {.type = Camera::Type::orthographic, .height = 4};
  scene.solids = {{.type = Solid::Type::box, .center = {0, 0, -3}, .size = {0.5F, 9, 1}, .color = {1, 0, 0}}};
  const auto red_beside_the_box = [&](double refraction) {
    play(burst(4, "", fmt::format("type = 'liquid'\nsize = 3\nclarity = 99\ncolor = 0\nrefraction = {}", refraction)));
    const dvec3 color = show().at(37, 32);
    engine.destroy(latest);
    return color.r - color.g;
  };
  EXPECT_LT(red_beside_the_box(0), 0.05);
  EXPECT_GT(red_beside_the_box(2), 0.7);
}

}  // namespace
}  // namespace mote::test
