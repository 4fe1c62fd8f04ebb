#include "color_difference.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <stdexcept>
#include <vector>

namespace mote::test {
namespace {

using Triple = std::array<double, 3>;

double srgb_to_linear(std::uint8_t level) {
  const double encoded = level / 255.0;
  return encoded <= 0.04045 ? encoded / 12.92 : std::pow((encoded + 0.055) / 1.055, 2.4);
}

/// Under D65.
Triple linear_to_lab(const Triple& rgb) {
  const auto compress = [](double ratio) {
    constexpr double delta = 6.0 / 29;
    return ratio > delta * delta * delta ? std::cbrt(ratio) : (ratio / (3 * delta * delta)) + (4.0 / 29);
  };
  const auto [r, g, b] = rgb;
  const double x = compress(((0.4124 * r) + (0.3576 * g) + (0.1805 * b)) / 0.9505);
  const double y = compress((0.2126 * r) + (0.7152 * g) + (0.0722 * b));
  const double z = compress(((0.0193 * r) + (0.1192 * g) + (0.9505 * b)) / 1.089);
  return {(116 * y) - 16, 500 * (x - y), 200 * (y - z)};
}

/// With a 3×3 binomial kernel, clamped at the edges.
Triple filtered_linear(const Image& image, int x, int y) {
  const auto clamped = [](int at, std::uint32_t size) {
    return static_cast<std::size_t>(std::clamp(at, 0, static_cast<int>(size) - 1));
  };
  Triple sum{};
  for (const int dy : {-1, 0, 1}) {
    for (const int dx : {-1, 0, 1}) {
      const double weight = (2 - std::abs(dx)) * (2 - std::abs(dy)) / 16.0;
      const std::size_t pixel =
          (clamped(y + dy, image.size.height) * image.size.width) + clamped(x + dx, image.size.width);
      for (std::size_t channel = 0; channel < sum.size(); ++channel)
        sum.at(channel) += weight * srgb_to_linear(image.rgba.at((4 * pixel) + channel));
    }
  }
  return sum;
}

}  // namespace

ColorDifference color_difference(const Image& a, const Image& b) {
  if (a.size != b.size) throw std::invalid_argument("the images differ in size");
  const auto width = static_cast<int>(a.size.width);
  const auto height = static_cast<int>(a.size.height);
  ColorDifference difference;
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      const Triple first = linear_to_lab(filtered_linear(a, x, y));
      const Triple second = linear_to_lab(filtered_linear(b, x, y));
      const double delta_e = std::hypot(first[0] - second[0], first[1] - second[1], first[2] - second[2]);
      difference.mean += delta_e / (width * height);
      difference.max = std::max(difference.max, delta_e);
    }
  }
  return difference;
}

}  // namespace mote::test
