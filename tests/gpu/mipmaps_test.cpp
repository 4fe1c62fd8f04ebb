// Textures keep their coverage and detail, at full size and at every mip level.
#include <cmath>

#include "support/canvas.hpp"

namespace mote::test {
namespace {

/// White, with an alpha for each pixel.
Image masked(Size size, const std::function<double(std::uint32_t, std::uint32_t)>& alpha) {
  Image image = solid_image(size, {255, 255, 255, 255});
  for (std::uint32_t i = 0; i < size.width * size.height; ++i) {
    image.rgba[(4 * i) + 3] =
        static_cast<std::uint8_t>(std::lround(255 * std::clamp(alpha(i % size.width, i / size.width), 0.0, 1.0)));
  }
  return image;
}

double coverage_of(const Image& image, double cutoff) {
  double passed = 0;
  for (std::size_t at = 3; at < image.rgba.size(); at += 4) passed += image.rgba[at] >= 255 * cutoff ? 4 : 0;
  return passed / static_cast<double>(image.rgba.size());
}

using Mipmaps = GpuTest;

TEST_F(Mipmaps, CutOutsKeepTheirCoverageAtEverySizeAndCutoff) {
  images["blades.png"] = masked({128, 128}, [](auto x, auto) { return x % 16 < 5 ? 1 : 0; });
  images["leaves.png"] =
      masked({100, 100}, [](auto x, auto y) { return 3.6 - std::hypot((x % 10) - 4.5, (y % 10) - 4.5); });
  images["ramp.png"] = masked({64, 64}, [](auto x, auto y) { return (x + y) / 126.0; });
  for (const auto& [name, image] : images) {
    play("params = { size = 1, cutoff = 0.5 }" +
         burst(64, "position = [256, 256]\nspawn = [{ type = 'grid', counts = [8, 8], spacing = 60.13 }]",
               fmt::format("texture = '{}'\nblend = 'opaque'\nsize = 'params.size'\ncutoff = 'params.cutoff'", name)));
    for (const std::uint32_t samples : {1, 4}) {
      const Canvas canvas(gpu, {.size = {512, 512}, .samples = samples});
      for (const auto& [size, cutoff] : {std::pair(2.0F, 0.5F), {5, 0.3F}, {8, 0.5F}, {16, 0.7F}, {45, 0.5F}}) {
        set("size", {size});
        set("cutoff", {cutoff});
        EXPECT_NEAR(canvas.draw(*this, DrawMode::automatic).total().r / (64 * size * size), coverage_of(image, cutoff),
                    size < 8 ? 0.08 : 0.04)
            << name << " at " << size << " px, " << samples << " samples";
      }
    }
    engine.destroy(latest);
  }
}

TEST_F(Mipmaps, SmallCutOutsThatOverlapHideMoreThanOne) {
  images["blades.png"] = masked({128, 128}, [](auto x, auto) { return x % 4 == 0 ? 1 : 0; });
  play(burst(40, "position = [32, 32]", "texture = 'blades.png'\nblend = 'opaque'\nsize = 16"));
  for (const std::uint32_t samples : {1, 4})
    EXPECT_GT(Canvas(gpu, {.samples = samples}).draw(*this, DrawMode::automatic).total().r, 0.95 * 256);
}

TEST_F(Mipmaps, AMagnifiedCutOutHasASharpEdge) {
  images["half.png"] = masked({4, 4}, [](auto x, auto) { return x < 2 ? 1 : 0; });
  play(burst(1, "position = [32, 32]", "texture = 'half.png'\nblend = 'opaque'\nsize = 64"));
  const HdrImage rendered = Canvas(gpu).draw(*this, DrawMode::automatic);
  EXPECT_EQ(rendered.total({.width = 32, .height = 64}).r, 32 * 64);
  EXPECT_EQ(rendered.total().r, 32 * 64);
}

TEST_F(Mipmaps, ACutOutAtAGrazingAngleHasNoFringe) {
  images["half.png"] = masked({64, 64}, [](auto x, auto) { return x < 32 ? 1 : 0; });
  play(burst(1, "position = [32, 32]", "texture = 'half.png'\nblend = 'opaque'\nsize = 64\naspect = 0.125"));
  const HdrImage rendered = Canvas(gpu).draw(*this, DrawMode::automatic);
  EXPECT_EQ(rendered.total({.width = 32, .height = 64}).r, 32 * 8);
  EXPECT_EQ(rendered.total().r, 32 * 8);
}

TEST_F(Mipmaps, AnySizeIsSharpAtOneToOne) {
  const auto checker = [](auto x, auto y) { return (x + y) % 2; };
  images = {{"10", masked({10, 10}, checker)},
            {"37", masked({37, 37}, checker)},
            {"100", masked({100, 100}, checker)},
            {"book", masked({60, 60}, checker)},
            {"wide", masked({3000, 2}, checker)}};
  const std::vector<std::pair<Size, std::string>> cases{
      {{100, 100}, "texture = '100'\nblend = 'alpha'"},
      {{10, 10}, "texture = '10'"},
      {{37, 37}, "texture = '37'\nblend = 'opaque'"},
      {{10, 10}, "texture = ['100', '10', '37']\nlayer = 1"},
      {{37, 37}, "texture = ['100', '10', '37']\nlayer = 2\nblend = 'alpha'"},
      {{20, 30}, "texture = 'book'\nframes = [3, 2]\naspect = 1.5"},
      {{3000, 2}, "texture = 'wide'\naspect = '2.0 / 3000'"}};
  for (const auto& [size, draw_keys] : cases) {
    play(burst(1, fmt::format("position = [{}, {}]", size.width / 2.0, size.height / 2.0),
               fmt::format("{}\nsize = {}", draw_keys, size.width)));
    HdrImage expected(size);
    for (std::uint32_t i = 0; i < expected.pixels.size(); ++i)
      expected.pixels[i] = dvec3(checker(i % size.width, i / size.width));
    EXPECT_LT(largest_difference(Canvas(gpu, {.size = size}).draw(*this, DrawMode::automatic), expected), 0.02)
        << draw_keys;
    engine.destroy(latest);
  }
}

}  // namespace
}  // namespace mote::test
