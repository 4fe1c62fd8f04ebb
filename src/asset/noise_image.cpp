#include "asset/noise_image.hpp"

#include <cmath>
#include <cstdint>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/vec2.hpp>

namespace mote {
namespace {

constexpr std::uint32_t noise_side = 256;

glm::vec2 noise_gradient(glm::uvec2 node, std::uint32_t seed) {
  std::uint32_t bits = (((node.x * 0x9e3779b9) ^ node.y) * 0x85ebca6b) + (seed * 0xc2b2ae35);
  bits = (bits ^ (bits >> 16U)) * 0x7feb352d;
  bits = (bits ^ (bits >> 15U)) * 0x846ca68b;
  return (glm::vec2(bits >> 24U, (bits >> 16U) & 255U) / 127.5F) - 1.0F;
}

/// Perlin's gradient noise, with `period` cells across the image. Each seed has its lattice elsewhere, since the noise
/// is 0 on it.
float tiling_noise(glm::uvec2 texel, std::uint32_t period, std::uint32_t seed) {
  const glm::vec2 position = glm::vec2((texel + (seed * glm::uvec2(37, 101))) * period) / float{noise_side};
  const glm::vec2 local = glm::fract(position);
  const glm::vec2 fade = local * local * (3.0F - (2.0F * local));
  const auto corner = [&](std::uint32_t x, std::uint32_t y) {
    return glm::dot(noise_gradient((glm::uvec2(position) + glm::uvec2(x, y)) & (period - 1), seed),
                    local - glm::vec2(x, y));
  };
  return glm::mix(glm::mix(corner(0, 0), corner(1, 0), fade.x), glm::mix(corner(0, 1), corner(1, 1), fade.x), fade.y);
}

std::uint8_t noise_level(glm::uvec2 texel, std::uint32_t channel) {
  float sum = 0;
  for (std::uint32_t octave = 0; octave < 4; ++octave)
    sum += tiling_noise(texel, 4U << octave, (4 * channel) + octave) / static_cast<float>(1U << octave);
  // The logistic function is close to the sum's cumulative distribution.
  return static_cast<std::uint8_t>(255.9F / (1 + std::exp(-7.5F * sum)));
}

}  // namespace

const std::shared_ptr<const Image>& noise_image() {
  static const std::shared_ptr<const Image> image = [] {
    auto made = std::make_shared<Image>(Image{{noise_side, noise_side}});
    for (std::uint32_t i = 0; i < noise_side * noise_side; ++i) {
      const glm::uvec2 texel(i % noise_side, i / noise_side);
      made->rgba.insert(made->rgba.end(), {noise_level(texel, 0), noise_level(texel, 1), 255, 255});
    }
    return made;
  }();
  return image;
}

}  // namespace mote
