// Billboards that are turned, stretched, animated or lit.
#include <cmath>
#include <numbers>

#include "support/canvas.hpp"

namespace mote::test {
namespace {

struct Quads : EveryMode {
  Light one(std::string_view look, std::string_view keys = "", double seconds = 0,
            const Camera& camera = pixel_camera) {
    const char* place = camera == pixel_camera ? "position = [32, 32]" : "";
    play(burst(1, fmt::format("lifetime = 2\n{}\n{}", place, keys), look));
    run(seconds);
    const Canvas canvas(gpu);
    const Light light = canvas.draw(*this, canvas.view(GetParam(), camera));
    engine.destroy(latest);
    return light;
  }

  /// Whether the picture is 1 in this region, and dark elsewhere.
  static testing::AssertionResult fills(const Light& light, const Region& region) {
    const double area = region.width * region.height;
    const bool holds =
        std::abs(light.total(region).r - area) < 0.005 * area && std::abs(light.total().r - area) < 0.005 * area;
    return testing::AssertionResult(holds) << light.total(region).r << " of " << light.total().r << " is inside";
  }
};

TEST_P(Quads, TheyLookAsPlainSpritesDo) {
  for (const char* shape : {"soft", "disc", "square"}) {
    for (const double size : {5.3, 40.0}) {
      const std::string look = fmt::format("shape = '{}'\nsize = {}", shape, size);
      EXPECT_LT(largest_difference(one(look), one(look + "\naspect = 1")), 0.02) << look;
    }
  }
}

TEST_P(Quads, AspectRotationAndSpin) {
  EXPECT_TRUE(fills(one("shape = 'square'\nsize = 4\naspect = 5"), {30, 22, 4, 20}));
  EXPECT_TRUE(
      fills(one("shape = 'square'\nsize = 4\naspect = 5\nrotation = 30\nspin = 120", "", 0.5), {22, 30, 20, 4}));
  EXPECT_TRUE(fills(one("shape = 'square'\nsize = 4\naspect = 5\npivot = [0, -0.5]\nrotation = 90"), {12, 30, 20, 4}));
  images["top.png"] = {{1, 2}, {255, 255, 255, 255, 0, 0, 0, 255}};
  EXPECT_LT(one("texture = 'top.png'\nsize = 20\nrotation = 0").centroid().y, 29);
  EXPECT_LT(one("texture = 'top.png'\nsize = 20\nrotation = 90").centroid().x, 29) << "anticlockwise";
  EXPECT_LT(one("texture = 'top.png'\nsize = 20\nnormal = [0, 0, 1]").centroid().y, 29) << "upright with y down";
}

TEST_P(Quads, AStretchTrailsBehindButNotPastTheBirthplace) {
  const std::string look = "shape = 'square'\nsize = 2\nstretch = 0.5";
  EXPECT_TRUE(fills(one(look, "velocity = [20, 0]", 1), {41, 31, 12, 2}));
  EXPECT_TRUE(fills(one(look, "velocity = [0, -20]", 0.2), {31, 27, 2, 6}));
  for (const char* still : {"", "velocity = [0, 0, 20]"})
    EXPECT_TRUE(fills(one(look, still, 1), {31, 31, 2, 2})) << still;
}

TEST_P(Quads, AnAxisOrANormalFixesThemInTheWorld) {
  // From 60° above the level, at 8 pixels a unit.
  const Camera above{.type = Camera::Type::orthographic, .eye = {0, std::numbers::sqrt3_v<float>, 1}, .height = 8};
  EXPECT_TRUE(fills(one("shape = 'square'\nsize = 4\naxis = [0, 1, 0]", "", 0, above), {16, 24, 32, 16}));
  EXPECT_TRUE(fills(one("shape = 'square'\nsize = 4\nnormal = [0, 0, 1]", "", 0, above), {16, 24, 32, 16}));
  EXPECT_NEAR(one("shape = 'square'\nsize = 4\nnormal = [0, 1, 0]", "", 0, above).total().r, 1024 * std::sqrt(0.75), 4);
  EXPECT_TRUE(fills(one("shape = 'square'\nsize = 4\naxis = 'p.velocity'"), {30, 30, 4, 4})) << "no velocity";
}

TEST_P(Quads, AFloorThatReachesBehindTheCameraIsDrawn) {
  const Camera walker{.eye = {0, 1, -1}, .target = {0, 1, -9}};
  const Light light = one("shape = 'square'\nsize = 1000\nnormal = [0, 1, 0]", "", 0, walker);
  EXPECT_EQ(light.total({.width = 64, .height = 31}).r, 0);
  EXPECT_TRUE(same_light(light.total({.y = 34, .width = 64, .height = 30}).r, 64 * 30));
}

TEST_P(Quads, TinyAndThinOnesKeepTheirLightAsTheyDrift) {
  for (const auto& [aspect, tolerance] : {std::pair(1, 0.01), {150, 0.03}}) {
    play(burst(1, "position = [30, 30]\nvelocity = [2.3, 1.7]",
               fmt::format("size = 0.2\nrotation = 20\naspect = {}", aspect)));
    for (int n = 0; n < 8; ++n) {
      frame(0.07);
      EXPECT_NEAR(draw().total().r / (0.01 * aspect * std::numbers::pi / 3), 1, tolerance) << aspect;
    }
    engine.destroy(latest);
  }
}

TEST_P(Quads, AFlipbookPlaysThroughALifeAndNoFrameBleeds) {
  images["book.png"] = {{2, 2}, {255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255, 255, 255, 255, 255}};
  const std::string book = "texture = 'book.png'\nframes = [2, 2]\nsize = 2\n";
  EXPECT_TRUE(same_light(one(book).total(), {4, 0, 0}));
  EXPECT_TRUE(near(one(book, "", 1).total(), {0, 2, 2}, 0.01));
  EXPECT_TRUE(same_light(one(book + "frame_blend = false", "", 1.6).total(), dvec3(4)));
  EXPECT_TRUE(near(one(book + "frame = -0.25").total(), {4, 1, 1}, 0.01));
}

TEST_P(Quads, TexturesOfDifferentSizesKeepTheirLightWhenSmall) {
  Image& stripes = images["stripes.png"] = plain_image({300, 20}, {255, 255, 255, 255});
  for (std::size_t alpha = 3; alpha < stripes.rgba.size(); alpha += 8) stripes.rgba[alpha] = 0;
  images["dot.png"] = plain_image({3, 7}, {255, 255, 255, 255});
  const std::string look = "texture = ['stripes.png', 'dot.png']\nsize = 4\nblend = 'alpha'\nlayer = ";
  EXPECT_NEAR(one(look + "0").at(31, 31).r, 0.5, 0.02);
  EXPECT_NEAR(one(look + "1").at(31, 31).r, 1, 0.002);
}

TEST_P(Quads, LitOnesAreBrighterTowardsTheLight) {
  play(burst(1, "position = [32, 32]", "blend = 'opaque'\nlit = true\nsize = 40\nglow = [0, 0, 2]"));
  const Canvas canvas(gpu);
  ViewDesc view = canvas.view(GetParam());
  view.light = {.direction = {-3, 0, 0}, .color = {1, 0, 0}, .ambient = {0, 0.5F, 0}};
  const Light light = canvas.draw(*this, view);
  EXPECT_TRUE(near(light.at(42, 32), {10.5 / 20, 0.5, 2}, 0.005));
  EXPECT_TRUE(near(light.at(22, 32), {0, 0.5, 2}, 0.005));
}

TEST_P(Quads, InLocalSpaceTheLivingGoWithTheInstance) {
  for (const char* turned : {"", "\nrotation = 90"}) {
    play(burst(1, "space = 'local'\nposition = [5, 0]", fmt::format("shape = 'square'\nsize = 2{}", turned)));
    // Between two steps.
    unwrap(engine.move(latest, {0, 2, 0, 0, -2, 0, 0, 0, 0, 0, 2, 0, 20, 30, 0, 1}));
    frame(0.025);
    EXPECT_TRUE(fills(draw(), {18, 38, 4, 4}));
    EXPECT_TRUE(near(particles().at(0).position, {5, 0, 0}, 0));
    engine.destroy(latest);
  }
}

TEST_P(Quads, ThoseWithALookThatIsNotFiniteAreLeftOut) {
  for (const char* key : {"aspect", "rotation", "color", "stretch"}) {
    EXPECT_TRUE(std::isfinite(one(fmt::format("size = 9\nblend = 'alpha'\n{} = 'sqrt(-1 - p.age)'", key)).total().r))
        << key;
  }
}

INSTANTIATE_TEST_SUITE_P(Mode, Quads, testing::ValuesIn(all_modes), mode_name);

using Dense = GpuTest;

TEST_F(Dense, FaintTurnedSpritesAddUpEvenInAMultisampledTarget) {
  play(burst(20'000, "position = [32, 32]",
             "shape = 'square'\nsize = 3\nrotation = { min = 0, max = 90 }\ncolor = 0.000025"));
  EXPECT_NEAR(Canvas(gpu, {.has_depth = true, .samples = 4}).draw(*this, DrawMode::automatic).total().r, 4.5, 0.01);
}

}  // namespace
}  // namespace mote::test
