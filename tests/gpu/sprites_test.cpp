// The draw modes against each other, and against sums computed on the CPU.
#include <algorithm>
#include <cmath>
#include <glm/vec2.hpp>
#include <numbers>

#include "support/canvas.hpp"

namespace mote::test {
namespace {

using glm::dvec2;
using std::numbers::pi;

constexpr Size image_size{256, 256};

struct Shape {
  const char* name;
  double area;        ///< At a radius of 1.
  double min_radius;  ///< Narrower sprites are widened to this, and dimmed to match.
  double (*coverage)(dvec2 offset, double radius);
};

double soft(dvec2 offset, double radius) {
  return std::pow(std::max(1 - (glm::dot(offset, offset) / (radius * radius)), 0.0), 2);
}

double within_edge(double distance, double radius) { return std::clamp(radius + 0.5 - distance, 0.0, 1.0); }
double disc(dvec2 offset, double radius) { return within_edge(glm::length(offset), radius); }

double square(dvec2 offset, double radius) {
  return within_edge(std::abs(offset.x), radius) * within_edge(std::abs(offset.y), radius);
}

constexpr std::array shapes{Shape{.name = "soft", .area = pi / 3, .min_radius = 1, .coverage = soft},
                            Shape{.name = "disc", .area = pi, .min_radius = 0.5, .coverage = disc},
                            Shape{.name = "square", .area = 4, .min_radius = 0.5, .coverage = square}};

/// Distributes the ideal shape's energy over the pixels, on or off the image, by their coverage.
void add_sprite(HdrImage& image, const Shape& shape, dvec2 center, double width, const dvec3& color) {
  const double radius = std::max(width / 2, shape.min_radius);
  const auto each_pixel = [&](const auto& visit) {
    const glm::ivec2 low(glm::floor(center - radius - 1.0));
    const glm::ivec2 high(glm::ceil(center + radius + 1.0));
    for (int y = low.y; y < high.y; ++y) {
      for (int x = low.x; x < high.x; ++x) visit(glm::uvec2(x, y), shape.coverage(dvec2(x, y) + 0.5 - center, radius));
    }
  };
  double sum = 0;
  each_pixel([&](glm::uvec2, double covered) { sum += covered; });
  const dvec3 scaled = color * (shape.area * width * width / 4 / sum);
  each_pixel([&](glm::uvec2 pixel, double covered) {
    if (pixel.x < image.size.width && pixel.y < image.size.height) image.at(pixel.x, pixel.y) += scaled * covered;
  });
}

/// From 0.2 to 60 pixels wide, mostly small, and some across the image's edges.
std::string sparse_scene(std::string_view draw_keys) {
  return burst(1500, R"toml(
    position = { min = [-20, -20], max = [276, 276] }
    attributes = { width = "0.2 * pow(300.0, pow(random(), 3.0))", tint = { min = 0, max = [1, 1, 1] } })toml",
               fmt::format("size = 'p.width'\nsize_unit = 'pixels'\ncolor = 'p.tint'\n{}", draw_keys));
}

struct Sprites : WithParam<GpuTest, Shape> {
  /// The largest error in the total energy of sprites on a grid, each at a different subpixel offset.
  double max_energy_error(DrawMode mode, float width, std::uint32_t cell) {
    const std::uint32_t columns = image_size.width / cell;
    set("width", {width});
    set("cell", {static_cast<float>(cell)});
    unwrap(engine.restart(latest));
    frame(0);
    const HdrImage image = canvas.draw(*this, mode);
    const double expected = GetParam().area * width * width / 4;
    double most = 0;
    for (std::uint32_t i = 0; i < columns * columns; ++i) {
      const Region region{.x = i % columns * cell, .y = i / columns * cell, .width = cell, .height = cell};
      most = std::max(std::abs((image.total(region).r / expected) - 1), most);
    }
    return most;
  }

  Canvas canvas{gpu, {.size = image_size}};
};

TEST_P(Sprites, EveryModeAgreesWithTheOthersAndWithTheCpu) {
  play(sparse_scene(fmt::format("shape = '{}'", GetParam().name)));
  HdrImage expected(image_size);
  for (const Particle& p : particles()) add_sprite(expected, GetParam(), p.position, p["width"], p.vector("tint"));
  ASSERT_GT(expected.total().r, 1000);

  const HdrImage by_hardware = canvas.draw(*this, DrawMode::raster);
  for (const DrawMode mode : all_modes) {
    const HdrImage image = canvas.draw(*this, mode);
    EXPECT_GT(psnr(image, by_hardware), 40) << name_of(mode);
    EXPECT_GT(psnr(image, expected), 45) << name_of(mode);
    EXPECT_LT(largest_difference(image, expected), 0.04) << name_of(mode);
  }
}

TEST_P(Sprites, ManyOfEverySizeAddUpToTheCpuReference) {
  play(burst(9000, R"toml(
    position = { min = [10, 10], max = [40, 30] }
    attributes = { width = "min(0.5 * f32(p.id % 35u), 16.0) + f32(p.id % 35u == 0u)" })toml",
             fmt::format("size = 'p.width'\ncolor = 0.001\nshape = '{}'", GetParam().name)));
  HdrImage expected(image_size);
  for (const Particle& p : particles()) add_sprite(expected, GetParam(), p.position, p["width"], dvec3(0.001));
  const HdrImage image = canvas.draw(*this, DrawMode::automatic);
  EXPECT_NEAR(image.total().r / expected.total().r, 1, 0.002);
  EXPECT_LT(largest_difference(image, expected), 0.004);
}

TEST_P(Sprites, EveryModeAgreesOnTextures) {
  images["plain.png"] = solid_image({3, 5}, {255, 128, 64, 200});
  Image& stripes = images["stripes.png"] = solid_image({32, 32}, {255, 255, 255, 255});
  for (std::size_t i = 0; i < stripes.rgba.size(); i += 7) stripes.rgba[i] = 0;
  play(sparse_scene(fmt::format("shape = '{}'\ntexture = ['plain.png', 'stripes.png']", GetParam().name)));
  const HdrImage by_hardware = canvas.draw(*this, DrawMode::raster);
  ASSERT_GT(by_hardware.total().r, 1000);
  EXPECT_GT(psnr(canvas.draw(*this, DrawMode::compute), by_hardware), 40);
}

TEST_P(Sprites, TotalEnergyMatchesTheShapeAtAnyWidthAndOffset) {
  // By symmetry, offsets from 0 to half a pixel are all that there are.
  play("params = { width = 1, cell = 16 }" +
       burst(256, R"toml(
         attributes = { columns = "256 / params.cell", at = "vec2f(f32(p.id) % p.columns, floor(f32(p.id) / p.columns))" }
         position = "(p.at.xy + 0.5) * params.cell + p.at.xy * 0.5 / (p.columns - 1)")toml",
             fmt::format("shape = '{}'\nsize = 'params.width'\nsize_unit = 'pixels'", GetParam().name)));
  for (const DrawMode mode : {DrawMode::raster, DrawMode::compute}) {
    std::pair worst_seen(0.0, 0.0F);
    for (int tenths = 1; tenths <= 600; tenths += 1 + (tenths / 80) + (tenths / 140 * 30)) {
      const float width = static_cast<float>(tenths) / 10;
      worst_seen = std::max(std::pair(max_energy_error(mode, width, width < 14 ? 16 : 64), width), worst_seen);
    }
    RecordProperty(name_of(mode), fmt::format("{:.2f}% at {} px", 100 * worst_seen.first, worst_seen.second));
    EXPECT_LT(worst_seen.first, 0.01) << name_of(mode) << ", at a width of " << worst_seen.second;
  }
}

TEST_P(Sprites, TinyOnesDriftWithoutFlicker) {
  play(burst(1, "position = [20, 20]\nvelocity = [3.1, 1.7]",
             fmt::format("shape = '{}'\nsize = 0.2\nsize_unit = 'pixels'", GetParam().name)));
  const Canvas small(gpu);
  for (int n = 0; n < 30; ++n) {
    frame(1.0 / 47);
    for (const DrawMode mode : all_modes) {
      EXPECT_NEAR(small.draw(*this, mode).total().r / (GetParam().area * 0.01), 1, 0.003) << name_of(mode);
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Shape, Sprites, testing::ValuesIn(shapes), [](const auto& test) { return test.param.name; });

}  // namespace
}  // namespace mote::test
