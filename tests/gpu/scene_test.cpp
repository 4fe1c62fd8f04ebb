// A stage's cameras and solids.
#include <algorithm>
#include <cmath>
#include <numbers>

#include "support/stage_fixture.hpp"

namespace mote::test {
namespace {

using std::numbers::pi;

constexpr CanvasDesc wide{.size = {128, 64}};

struct Cameras : StageTest {
  /// A square, one world unit wide.
  HdrImage show_square_at(const Vec3& position) {
    engine.destroy(latest);
    spawn(square, {.world_from_local = translation(position[0], position[1], position[2])});
    return show(0, wide);
  }

  EffectId square = load(burst(1, "", "shape = 'square'\nsize = 1"));
};

TEST_F(Cameras, PerspectiveShrinksWithDistance) {
  scene.camera = {.eye = {0, 0, 4}, .fov = 90};
  for (const float distance : {4.0F, 8.0F, 400.0F}) {
    const double pixels_a_unit = 32 / distance;
    const HdrImage image = show_square_at({distance, distance / 2, 4 - distance});
    EXPECT_TRUE(near(image.centroid(), {96, 16, 0}, 0.01)) << distance;
    EXPECT_NEAR(image.total().r / (pixels_a_unit * pixels_a_unit), 1, 0.01) << distance;
  }
  EXPECT_EQ(show_square_at({0, 0, 5}).total().r, 0);
}

TEST_F(Cameras, OrthographicDoesNotShrinkWithDistance) {
  scene.camera = {.type = Camera::Type::orthographic, .eye = {5, 0, 0}, .height = 8};
  for (const float x : {4.0F, -50.0F}) {
    const HdrImage image = show_square_at({x, 1, 2});
    EXPECT_TRUE(near(image.centroid(), {48, 24, 0}, 0.01)) << x;
    EXPECT_NEAR(image.total().r, 64, 0.1) << x;
  }
}

TEST_F(Cameras, PixelsCountFromTheTopLeftCorner) {
  const HdrImage image = show_square_at({100.5F, 0.5F, 0});
  EXPECT_TRUE(near_f16(image.at(100, 0).r, 1));
  EXPECT_TRUE(near_f16(image.total().r, 1));
}

TEST_F(Cameras, ThePointUnderAPixelIsDrawnOnThatPixel) {
  for (const Camera& camera :
       {Camera{.eye = {9, 6, 3}, .target = {0, 1, 0}}, Camera{.eye = {0, 12, 0}}, pixel_camera,
        Camera{.type = Camera::Type::orthographic, .eye = {-3, -2, -1}, .target = {1, 1, 1}, .height = 10}}) {
    scene.camera = camera;
    EXPECT_TRUE(near(show_square_at(point_under(camera, {128, 64}, {100, 20})).centroid(), {100, 20, 0}, 0.02));
  }
}

/// Seen along -z at eight pixels a unit. Solids are blue; particles are red behind them and green in front.
struct Solids : StageTest {
  Solids() {
    scene.camera = {.type = Camera::Type::orthographic, .height = 8};
    play(burst(2, "position = [0, 0, 'array(-3.0, 3.0)[p.id]']",
               "shape = 'square'\nsize = 100\ncolor = ['p.id == 0u', 'p.id == 1u', 0]"));
  }

  double hidden_pixels(const Solid& solid) {
    scene.solids = {solid};
    scene.solids[0].color = {0, 0, 0.5F};
    image = show();
    EXPECT_TRUE(near_f16(image.total().g, 64 * 64));
    return static_cast<double>(std::ranges::count(image.pixels, 0.0, [](const dvec3& pixel) { return pixel.r; }));
  }

  HdrImage image{{64, 64}};
};

TEST_F(Solids, ASphereHidesWhatIsBehindIt) {
  EXPECT_NEAR(hidden_pixels({.center = {1, 1, 0}, .radius = 2}), pi * 16 * 16, 12);
  EXPECT_TRUE(near(image.at(40, 24), {0, 1, 0.5}, 0.01));
  EXPECT_TRUE(near(image.centroid(2), {40, 24, 0}, 0.05));
}

TEST_F(Solids, ABoxHidesWhatIsBehindIt) {
  EXPECT_EQ(hidden_pixels({.type = Solid::Type::box, .center = {-1, 0, 0}, .size = {4, 2, 1}}), 32 * 16);
  EXPECT_TRUE(near(image.total({.x = 8, .y = 24, .width = 32, .height = 16}) / 512.0, {0, 1, 0.5}, 0.003));
}

TEST_F(Solids, APlaneHidesWhatIsBeyondIt) {
  // It slopes away, and passes behind the red particle a quarter of the way down the image.
  EXPECT_EQ(hidden_pixels({.type = Solid::Type::plane, .center = {0, 2, -3}, .normal = {0, 1, 2}}), 64 * 48);
  EXPECT_TRUE(near_f16(image.total({.width = 64, .height = 16}).r, 64 * 16));
}

TEST_F(Solids, InPerspectiveASphereHidesItsCone) {
  scene.camera = {.fov = 90};
  const double radius = 32 * std::tan(std::asin(1.5 / 5));
  EXPECT_NEAR(hidden_pixels({.radius = 1.5F}), pi * radius * radius, 10);
}

TEST_F(Solids, TheNearestIsSeenAndChangesShowAtOnce) {
  engine.destroy(latest);
  scene.solids = {{.center = {0, 0, -1}, .color = {1, 0, 0}}, {.color = {0, 1, 0}}};
  EXPECT_TRUE(near(show().at(32, 32), {0, 1, 0}, 0.01));
  scene.solids[0].center[2] = 1;
  EXPECT_TRUE(near(show().at(32, 32), {1, 0, 0}, 0.01));
  scene.camera.eye = {0, 0, -5};
  EXPECT_TRUE(near(show().at(32, 32), {0, 1, 0}, 0.01));
  scene.background = {0, 0, 1};
  EXPECT_TRUE(near(show().at(0, 0), {0, 0, 1}, 0));
}

}  // namespace
}  // namespace mote::test
