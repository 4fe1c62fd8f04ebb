// Linear HDR images read back from the GPU, and comparisons of them.
#pragma once

#include <gtest/gtest.h>

#include <cstdint>
#include <glm/vec3.hpp>
#include <vector>

#include "mote/scene.hpp"

namespace mote::test {

using glm::dvec3;

/// A target of half floats keeps 11 bits, and a GPU may round them either way.
inline constexpr double half_precision = 1.0 / 1024;

struct Region {
  std::uint32_t x = 0;
  std::uint32_t y = 0;
  std::uint32_t width = 0;
  std::uint32_t height = 0;
};

struct HdrImage {
  explicit HdrImage(Size extent) : size(extent), pixels(std::size_t{extent.width} * extent.height, dvec3(0)) {}

  dvec3& at(std::uint32_t x, std::uint32_t y) { return pixels.at((std::size_t{y} * size.width) + x); }
  [[nodiscard]] dvec3 at(std::uint32_t x, std::uint32_t y) const {
    return pixels.at((std::size_t{y} * size.width) + x);
  }

  [[nodiscard]] dvec3 total() const { return total({.width = size.width, .height = size.height}); }
  [[nodiscard]] dvec3 total(const Region& region) const;

  /// Of one channel, in pixels from the top left corner, with z = 0.
  [[nodiscard]] dvec3 centroid(int channel = 0) const;

  bool operator==(const HdrImage&) const = default;

  Size size;
  std::vector<dvec3> pixels;
};

/// Equal within a few half-float roundings. An expected 0 must be exactly 0.
testing::AssertionResult near_f16(double seen, double expected);
testing::AssertionResult near_f16(const dvec3& seen, const dvec3& expected);

/// Peak signal-to-noise ratio in decibels, with a peak of 1.
double psnr(const HdrImage& a, const HdrImage& b);

/// In any channel of any pixel; NaN if either image has one.
double largest_difference(const HdrImage& a, const HdrImage& b);

double srgb_from_linear(double linear);
double linear_from_srgb(double encoded);

}  // namespace mote::test
