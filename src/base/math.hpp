#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <concepts>
#include <glm/mat4x4.hpp>
#include <limits>
#include <span>

#include "mote/scene.hpp"

namespace mote {

template <std::unsigned_integral T>
constexpr T divide_up(T total, std::type_identity_t<T> divisor) {
  return (total + divisor - 1) / divisor;
}

inline double linear_from_srgb(double encoded) {
  return encoded <= 0.04045 ? encoded / 12.92 : std::pow((encoded + 0.055) / 1.055, 2.4);
}

inline double srgb_from_linear(double linear) {
  return linear <= 0.0031308 ? linear * 12.92 : (1.055 * std::pow(linear, 1 / 2.4)) - 0.055;
}

/// A lookup table from 8-bit values to linear ones. `raw` skips sRGB decoding.
inline std::array<float, 256> linear_lookup_table(bool raw) {
  std::array<float, 256> decoded{};
  for (std::size_t byte = 0; byte < decoded.size(); ++byte) {
    const double encoded = static_cast<double>(byte) / 255;
    decoded.at(byte) = static_cast<float>(raw ? encoded : linear_from_srgb(encoded));
  }
  return decoded;
}

inline bool all_finite(std::span<const float> numbers) {
  // With no branches, as each instance's transform comes through here in each frame.
  int finite = 1;
  for (const float number : numbers) finite &= std::abs(number) <= std::numeric_limits<float>::max() ? 1 : 0;
  return finite != 0;
}

inline glm::vec3 to_glm(const Vec3& vector) { return std::bit_cast<glm::vec3>(vector); }
inline glm::mat4 to_glm(const Mat4& matrix) { return std::bit_cast<glm::mat4>(matrix); }

}  // namespace mote
