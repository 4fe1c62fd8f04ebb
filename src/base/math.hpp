#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <concepts>
#include <glm/mat4x4.hpp>
#include <span>

#include "mote/scene.hpp"

namespace mote {

template <std::unsigned_integral T>
constexpr T divide_up(T total, std::type_identity_t<T> each) {
  return (total + each - 1) / each;
}

inline double linear_from_srgb(double encoded) {
  return encoded <= 0.04045 ? encoded / 12.92 : std::pow((encoded + 0.055) / 1.055, 2.4);
}

inline bool all_finite(std::span<const float> numbers) {
  return std::ranges::all_of(numbers, [](float number) { return std::isfinite(number); });
}

inline glm::vec3 to_glm(const Vec3& vector) { return std::bit_cast<glm::vec3>(vector); }
inline glm::mat4 to_glm(const Mat4& matrix) { return std::bit_cast<glm::mat4>(matrix); }

}  // namespace mote
