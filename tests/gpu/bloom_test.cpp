// The bloom's radius and threshold.
#include <cmath>
#include <cstdint>

#include "support/stage_fixture.hpp"

namespace mote::test {
namespace {

struct BloomShape : StageTest {
  /// The red light that bloom adds: in all, and within 16 logical pixels of the image's centre along each axis.
  struct Added {
    double total = 0;
    double central = 0;
  };

  Added added_light(std::uint32_t pixel_ratio = 1) {
    const Canvas canvas(gpu, {.size = {256 * pixel_ratio, 256 * pixel_ratio}});
    StageFrame frame = canvas.stage_frame();
    frame.pixel_ratio = static_cast<float>(pixel_ratio);
    const Region middle{112 * pixel_ratio, 112 * pixel_ratio, 32 * pixel_ratio, 32 * pixel_ratio};
    Added added;
    for (const int sign : {-1, 1}) {
      scene.bloom = sign > 0 ? 1 : 0;
      render(frame);
      const HdrImage image = canvas.read();
      added.total += sign * image.total().r / (pixel_ratio * pixel_ratio);
      added.central += sign * image.total(middle).r / (pixel_ratio * pixel_ratio);
    }
    return added;
  }

  /// Its light is 16.
  void play_square() { play(burst(1, "position = [128, 128]", "shape = 'square'\nsize = 8\ncolor = [0.25, 0, 0]")); }
};

TEST_F(BloomShape, ALargerRadiusSpreadsTheSameEnergyFurtherWithNoJump) {
  play_square();
  double previous = 16.1;
  for (const float radius : {0.0F, 0.25F, 0.5F, 1.0F, 2.0F, 4.0F, 16.0F}) {
    scene.bloom_radius = radius;
    const Added added = added_light();
    EXPECT_NEAR(added.total, 16, 0.3) << radius;
    EXPECT_LT(added.central, previous) << radius;
    previous = added.central;
    for (const float factor : {0.999F, 1.001F}) {
      scene.bloom_radius = radius * factor;
      EXPECT_NEAR(added_light().central, added.central, 0.05) << radius;
    }
  }
  EXPECT_LT(previous, 4);
}

TEST_F(BloomShape, TheRadiusIsInLogicalPixels) {
  play_square();
  for (const float radius : {0.3F, 3.0F}) {
    scene.bloom_radius = radius;
    EXPECT_NEAR(added_light(2).central, added_light().central, 0.3) << radius;
  }
}

TEST_F(BloomShape, OnlyExposedLightAboveTheThresholdBloomsWithASoftKnee) {
  play_square();
  scene.exposure = 2;
  for (const auto& [threshold, fraction] : {std::pair(0.125F, 0.75), {0.5F, 0.125}, {1.0F, 0.0}}) {
    scene.bloom_threshold = threshold;
    EXPECT_NEAR(added_light().total, 32 * fraction, 0.6 * fraction) << threshold;
  }
}

TEST_F(BloomShape, ASparkNearTheThresholdDoesNotFlickerAsItMoves) {
  play(burst(1, "position = [126.5, 126.5]\nvelocity = [15, 10]", "size = 1\ncolor = 1"));
  scene.bloom_threshold = static_cast<float>(added_light().total / 8);
  const double first = added_light().total;
  EXPECT_GT(first, 2 * scene.bloom_threshold);
  for (int n = 0; n < 8; ++n) {
    show(1.0 / 60);
    EXPECT_NEAR(added_light().total / first, 1, 0.05) << n;
  }
}

TEST_F(BloomShape, ARadiusThatIsNotANumberIsRefused) {
  scene.bloom = 1;
  scene.bloom_radius = std::nanf("");
  const Canvas canvas(gpu, {});
  submit([&](WGPUCommandEncoder encoder) { EXPECT_FALSE(stage.render(encoder, scene, canvas.stage_frame())); });
}

}  // namespace
}  // namespace mote::test
