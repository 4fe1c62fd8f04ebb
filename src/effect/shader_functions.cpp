#include "effect/shader_functions.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>
#include <limits>

namespace mote {
namespace {

/// `hash` of shaders/lib/hash.wgsl.
std::uint32_t lowbias32(std::uint32_t x) {
  x = (x ^ (x >> 16U)) * 0x7feb352dU;
  x = (x ^ (x >> 15U)) * 0x846ca68bU;
  return x ^ (x >> 16U);
}

}  // namespace

float gradient_noise(const glm::vec3& position) {
  if (!std::isfinite(position.x + position.y + position.z)) return std::numeric_limits<float>::quiet_NaN();
  const glm::vec3 shifted = position + glm::vec3(0.31F, 0.77F, 0.13F);
  const glm::vec3 cell = glm::floor(shifted);
  const glm::vec3 local = shifted - cell;
  const glm::vec3 fade = local * local * local * (local * (6.0F * local - 15.0F) + 10.0F);
  float sum = 0;
  for (std::uint32_t i = 0; i < 8; ++i) {
    const glm::uvec3 corner(i & 1U, (i >> 1U) & 1U, i >> 2U);
    std::uint32_t bits = 0x51ed270b;
    float weight = 1;
    for (int axis = 2; axis >= 0; --axis) {
      // WGSL's conversion to i32 saturates.
      const auto node = static_cast<std::int32_t>(std::clamp(cell[axis], -0x1p31F, 0x1.fffffep30F));
      bits = lowbias32(static_cast<std::uint32_t>(node) + corner[axis] + bits);
      weight *= corner[axis] == 1 ? fade[axis] : 1 - fade[axis];
    }
    const glm::vec3 gradient = glm::vec3(bits & 1023U, (bits >> 10U) & 1023U, (bits >> 20U) & 1023U) / 511.5F - 1.0F;
    sum += glm::dot(gradient, local - glm::vec3(corner)) * weight;
  }
  return 1.5F * sum;
}

glm::vec3 rotate_by_euler_angles(glm::vec3 vector, const glm::vec3& angles) {
  for (int axis = 0; axis < 3; ++axis) {
    const double angle = glm::radians(static_cast<double>(angles[axis]));
    const double u = vector[(axis + 1) % 3];
    const double v = vector[(axis + 2) % 3];
    vector[(axis + 1) % 3] = static_cast<float>((u * std::cos(angle)) - (v * std::sin(angle)));
    vector[(axis + 2) % 3] = static_cast<float>((u * std::sin(angle)) + (v * std::cos(angle)));
  }
  return vector;
}

}  // namespace mote
