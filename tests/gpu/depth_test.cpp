// A host's depth buffer occludes particles, and they do not write to it.
#include "support/canvas.hpp"

namespace mote::test {
namespace {

constexpr Region left_half{.width = 32, .height = 64};
constexpr Region right_half{.x = 32, .width = 32, .height = 64};

/// A red particle in front of a wall over the left half, and a green one behind it, in each of four kinds.
struct Depth : EveryMode {
  Depth() {
    const auto pair = [](std::string_view position, std::string_view draw_keys) {
      return burst(4, fmt::format("position = [{}, 'select(100.0, -100.0, p.id % 2u == 1u)']", position),
                   fmt::format("{}\ncolor = ['p.position.z > 0', 'p.position.z < 0', 0]", draw_keys));
    };
    play(pair("'31.5 + f32(p.id / 2u)', 4.5", "type = 'point'") + pair("32, 12", "shape = 'square'\nsize = 6") +
         pair("32, 40", "shape = 'square'\nsize = 30") + pair("32, 59", "shape = 'square'\nsize = 4\nrotation = 90"));
  }

  static testing::AssertionResult is_half_hidden(const HdrImage& image) {
    constexpr double each_side = 1 + (4 * 4) + (6 * 6) + (30 * 30);
    const testing::AssertionResult left = near_f16(image.total(left_half), {each_side, 0, 0});
    return left ? near_f16(image.total(right_half), {each_side, each_side, 0}) : left;
  }

  /// The pixel camera puts z = 0 at a depth of a half.
  Canvas canvas_with_wall(std::uint32_t samples = 1, bool reversed = false) {
    Canvas canvas(gpu, {.has_depth = true, .samples = samples, .reversed_depth = reversed});
    canvas.fill_depth(left_half, 0.5F);
    return canvas;
  }
};

TEST_P(Depth, OccludesPerPixelAndIsNotWritten) {
  const Canvas canvas = canvas_with_wall();
  const std::vector<float> before = canvas.read_depth();
  ASSERT_EQ(before.front(), 0.5F);
  EXPECT_TRUE(is_half_hidden(canvas.draw(*this, GetParam())));
  EXPECT_EQ(canvas.read_depth(), before);
}

TEST_P(Depth, OccludesWithoutBeingGivenAsATexture) {
  const Canvas canvas = canvas_with_wall();
  ViewDesc view = canvas.view(GetParam());
  view.depth = nullptr;
  EXPECT_TRUE(is_half_hidden(canvas.draw(*this, view)));
}

TEST_P(Depth, OccludesInAMultisampledTarget) {
  EXPECT_TRUE(is_half_hidden(canvas_with_wall(4).draw(*this, GetParam())));
}

TEST_P(Depth, OccludesWithReversedZ) {
  for (const std::uint32_t samples : {1U, 4U})
    EXPECT_TRUE(is_half_hidden(canvas_with_wall(samples, true).draw(*this, GetParam())));
}

TEST_P(Depth, AMultisampledTargetWithoutItShowsEverything) {
  EXPECT_LT(largest_difference(draw({.samples = 4}), draw()), 4 * half_precision);
}

TEST_P(Depth, TheLatestIsUsedWhenTheHostReplacesItsTextures) {
  for (int n = 0; n < 12; ++n) {
    Canvas canvas(gpu, {.has_depth = true});
    canvas.fill_depth(n % 2 == 0 ? left_half : right_half, 0);
    const HdrImage image = canvas.draw(*this, GetParam());
    EXPECT_EQ(image.total(left_half).r > 0, n % 2 == 1) << n;
    EXPECT_EQ(image.total(right_half).r > 0, n % 2 == 0) << n;
  }
}

INSTANTIATE_TEST_SUITE_P(Mode, Depth, testing::ValuesIn(all_modes), mode_name);

}  // namespace
}  // namespace mote::test
