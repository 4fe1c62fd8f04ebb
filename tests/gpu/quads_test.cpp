// Billboards that are rotated, stretched, animated or lit.
#include <cmath>
#include <numbers>

#include "support/canvas.hpp"

namespace mote::test {
namespace {

struct Quads : EveryMode {
  HdrImage draw_one(std::string_view draw_keys, std::string_view keys = "", double seconds = 0,
                    const Camera& camera = pixel_camera) {
    const char* position_key = camera == pixel_camera ? "position = [32, 32]" : "";
    play(burst(1, fmt::format("lifetime = 2\n{}\n{}", position_key, keys), draw_keys));
    run(seconds);
    const Canvas canvas(gpu);
    const HdrImage image = canvas.draw(*this, canvas.view(GetParam(), camera));
    engine.destroy(latest);
    return image;
  }

  /// Whether the image is 1 in this region, and black elsewhere.
  static testing::AssertionResult fills(const HdrImage& image, const Region& region) {
    const double area = region.width * region.height;
    const bool predicate =
        std::abs(image.total(region).r - area) < 0.005 * area && std::abs(image.total().r - area) < 0.005 * area;
    return testing::AssertionResult(predicate) << image.total(region).r << " of " << image.total().r << " is inside";
  }
};

TEST_P(Quads, TheyLookAsPlainSpritesDo) {
  for (const char* shape : {"soft", "disc", "square"}) {
    for (const double size : {5.3, 40.0}) {
      const std::string draw_keys = fmt::format("shape = '{}'\nsize = {}", shape, size);
      EXPECT_LT(largest_difference(draw_one(draw_keys), draw_one(draw_keys + "\naspect = 1")), 0.02) << draw_keys;
    }
  }
}

TEST_P(Quads, AspectRotationAndSpin) {
  EXPECT_TRUE(fills(draw_one("shape = 'square'\nsize = 4\naspect = 5"), {30, 22, 4, 20}));
  EXPECT_TRUE(
      fills(draw_one("shape = 'square'\nsize = 4\naspect = 5\nrotation = 30\nspin = 120", "", 0.5), {22, 30, 20, 4}));
  EXPECT_TRUE(
      fills(draw_one("shape = 'square'\nsize = 4\naspect = 5\npivot = [0, -0.5]\nrotation = 90"), {12, 30, 20, 4}));
  images["top.png"] = {{1, 2}, {255, 255, 255, 255, 0, 0, 0, 255}};
  EXPECT_LT(draw_one("texture = 'top.png'\nsize = 20\nrotation = 0").centroid().y, 29);
  EXPECT_LT(draw_one("texture = 'top.png'\nsize = 20\nrotation = 90").centroid().x, 29) << "anticlockwise";
  EXPECT_LT(draw_one("texture = 'top.png'\nsize = 20\nnormal = [0, 0, 1]").centroid().y, 29) << "upright with y down";
}

TEST_P(Quads, AStretchTrailsBehindButNotPastTheSpawnPosition) {
  const std::string draw_keys = "shape = 'square'\nsize = 2\nstretch = 0.5";
  EXPECT_TRUE(fills(draw_one(draw_keys, "velocity = [20, 0]", 1), {41, 31, 12, 2}));
  EXPECT_TRUE(fills(draw_one(draw_keys, "velocity = [0, -20]", 0.2), {31, 27, 2, 6}));
  for (const char* still : {"", "velocity = [0, 0, 20]"})
    EXPECT_TRUE(fills(draw_one(draw_keys, still, 1), {31, 31, 2, 2})) << still;
}

TEST_P(Quads, AnAxisOrANormalFixesThemInTheWorld) {
  // From 60° above the horizontal, at 8 pixels a unit.
  const Camera above{.type = Camera::Type::orthographic, .eye = {0, std::numbers::sqrt3_v<float>, 1}, .height = 8};
  EXPECT_TRUE(fills(draw_one("shape = 'square'\nsize = 4\naxis = [0, 1, 0]", "", 0, above), {16, 24, 32, 16}));
  EXPECT_TRUE(fills(draw_one("shape = 'square'\nsize = 4\nnormal = [0, 0, 1]", "", 0, above), {16, 24, 32, 16}));
  EXPECT_NEAR(draw_one("shape = 'square'\nsize = 4\nnormal = [0, 1, 0]", "", 0, above).total().r,
              1024 * std::sqrt(0.75), 4);
  EXPECT_TRUE(fills(draw_one("shape = 'square'\nsize = 4\naxis = 'p.velocity'"), {30, 30, 4, 4})) << "no velocity";
}

TEST_P(Quads, AFloorThatReachesBehindTheCameraIsDrawn) {
  const Camera low_camera{.eye = {0, 1, -1}, .target = {0, 1, -9}};
  const HdrImage image = draw_one("shape = 'square'\nsize = 1000\nnormal = [0, 1, 0]", "", 0, low_camera);
  EXPECT_EQ(image.total({.width = 64, .height = 31}).r, 0);
  EXPECT_TRUE(near_f16(image.total({.y = 34, .width = 64, .height = 30}).r, 64 * 30));
}

TEST_P(Quads, TinyAndThinOnesKeepTheirEnergyAsTheyDrift) {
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
  const std::string flipbook = "texture = 'book.png'\nframes = [2, 2]\nsize = 2\n";
  EXPECT_TRUE(near_f16(draw_one(flipbook).total(), {4, 0, 0}));
  EXPECT_TRUE(near(draw_one(flipbook, "", 1).total(), {0, 2, 2}, 0.01));
  EXPECT_TRUE(near_f16(draw_one(flipbook + "frame_blend = false", "", 1.6).total(), dvec3(4)));
  EXPECT_TRUE(near(draw_one(flipbook + "frame = -0.25").total(), {4, 1, 1}, 0.01));
}

TEST_P(Quads, TexturesOfDifferentSizesKeepTheirEnergyWhenSmall) {
  Image& stripes = images["stripes.png"] = solid_image({300, 20}, {255, 255, 255, 255});
  for (std::size_t alpha = 3; alpha < stripes.rgba.size(); alpha += 8) stripes.rgba[alpha] = 0;
  images["dot.png"] = solid_image({3, 7}, {255, 255, 255, 255});
  const std::string draw_keys = "texture = ['stripes.png', 'dot.png']\nsize = 4\nblend = 'alpha'\nlayer = ";
  EXPECT_NEAR(draw_one(draw_keys + "0").at(31, 31).r, 0.5, 0.02);
  EXPECT_NEAR(draw_one(draw_keys + "1").at(31, 31).r, 1, 0.002);
}

TEST_P(Quads, LitOnesAreBrighterTowardsTheLight) {
  play(burst(1, "position = [32, 32]", "blend = 'opaque'\nlit = true\nsize = 40\nglow = [0, 0, 2]"));
  const Canvas canvas(gpu);
  ViewDesc view = canvas.view(GetParam());
  view.light = {.direction = {-3, 0, 0}, .color = {1, 0, 0}, .ambient = {0, 0.5F, 0}};
  const HdrImage image = canvas.draw(*this, view);
  EXPECT_TRUE(near(image.at(42, 32), {10.5 / 20, 0.5, 2}, 0.005));
  EXPECT_TRUE(near(image.at(22, 32), {0, 0.5, 2}, 0.005));
}

TEST_P(Quads, InLocalSpaceParticlesFollowTheInstance) {
  for (const char* rotated : {"", "\nrotation = 90"}) {
    play(burst(1, "space = 'local'\nposition = [5, 0]", fmt::format("shape = 'square'\nsize = 2{}", rotated)));
    // Between two steps.
    unwrap(engine.move(latest, {0, 2, 0, 0, -2, 0, 0, 0, 0, 0, 2, 0, 20, 30, 0, 1}));
    frame(0.025);
    EXPECT_TRUE(fills(draw(), {18, 38, 4, 4}));
    EXPECT_TRUE(near(particles().at(0).position, {5, 0, 0}, 0));
    engine.destroy(latest);
  }
}

TEST_P(Quads, ThoseWithNonFiniteRenderAttributesAreCulled) {
  for (const char* key : {"aspect", "rotation", "color", "stretch"}) {
    EXPECT_TRUE(
        std::isfinite(draw_one(fmt::format("size = 9\nblend = 'alpha'\n{} = 'sqrt(-1 - p.age)'", key)).total().r))
        << key;
  }
}

INSTANTIATE_TEST_SUITE_P(Mode, Quads, testing::ValuesIn(all_modes), mode_name);

using Dense = GpuTest;

TEST_F(Dense, FaintRotatedSpritesAddUpEvenInAMultisampledTarget) {
  play(burst(20'000, "position = [32, 32]",
             "shape = 'square'\nsize = 3\nrotation = { min = 0, max = 90 }\ncolor = 0.000025"));
  EXPECT_NEAR(Canvas(gpu, {.has_depth = true, .samples = 4}).draw(*this, DrawMode::automatic).total().r, 4.5, 0.01);
}

}  // namespace
}  // namespace mote::test
