#include "support/hdr_image.hpp"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>

namespace mote::test {

dvec3 HdrImage::total(const Region& region) const {
  dvec3 sum(0);
  for (std::uint32_t y = region.y; y < region.y + region.height; ++y) {
    for (std::uint32_t x = region.x; x < region.x + region.width; ++x) sum += at(x, y);
  }
  return sum;
}

dvec3 HdrImage::centroid(int channel) const {
  dvec3 moment(0);
  for (std::uint32_t y = 0; y < size.height; ++y) {
    for (std::uint32_t x = 0; x < size.width; ++x) moment += dvec3(x + 0.5, y + 0.5, 0) * at(x, y)[channel];
  }
  return moment / total()[channel];
}

testing::AssertionResult near_f16(double seen, double expected) {
  return testing::AssertionResult(std::abs(seen - expected) <= 3 * half_precision * expected)
         << "saw " << seen << ", expected " << expected;
}

testing::AssertionResult near_f16(const dvec3& seen, const dvec3& expected) {
  for (int channel = 0; channel < 3; ++channel) {
    if (auto result = near_f16(seen[channel], expected[channel]); !result) return result << " in channel " << channel;
  }
  return testing::AssertionSuccess();
}

double psnr(const HdrImage& a, const HdrImage& b) {
  double squares = 0;
  for (std::size_t i = 0; i < a.pixels.size(); ++i) {
    const dvec3 error = a.pixels[i] - b.pixels.at(i);
    squares += glm::dot(error, error);
  }
  return -10 * std::log10(squares / (3 * static_cast<double>(a.pixels.size())));
}

double largest_difference(const HdrImage& a, const HdrImage& b) {
  double most = 0;
  for (std::size_t i = 0; i < a.pixels.size(); ++i) {
    const dvec3 error = a.pixels[i] - b.pixels.at(i);
    if (const double sum = error.r + error.g + error.b; std::isnan(sum)) return sum;
    most = std::max({most, std::abs(error.r), std::abs(error.g), std::abs(error.b)});
  }
  return most;
}

double srgb_from_linear(double linear) {
  return linear <= 0.0031308 ? 12.92 * linear : (1.055 * std::pow(linear, 1 / 2.4)) - 0.055;
}

double linear_from_srgb(double encoded) {
  return encoded <= 0.04045 ? encoded / 12.92 : std::pow((encoded + 0.055) / 1.055, 2.4);
}

}  // namespace mote::test
