#include "formats/colors.hpp"

#include <algorithm>
#include <cmath>

#include "base/math.hpp"

namespace mote::app {
namespace {

constexpr Rgba8 opaque_white{255, 255, 255, 255};

float full_scale(std::span<const ColorChannel> channels, bool are_integers) {
  float high = 0;
  for (const ColorChannel channel : channels) {
    for (const float value : channel) high = std::max(high, value);
  }
  if (high < 2 && !are_integers) return 1;
  return high <= 256 ? 255 : 65535;
}

}  // namespace

std::vector<Rgba8> colors_from_channels(std::span<const ColorChannel> channels, bool are_integers) {
  std::vector<Rgba8> colors(channels[0].size(), opaque_white);
  const float color_scale = 1 / full_scale(channels.first(3), are_integers);
  // As in CSS, alpha may run to 1 beside colours that run to 255.
  const float alpha_scale = 1 / full_scale(channels.subspan(3), are_integers);
  for (std::size_t c = 0; c < channels.size(); ++c) {
    const float scale = c < 3 ? color_scale : alpha_scale;
    for (std::size_t i = 0; i < colors.size(); ++i) colors[i][c] = to_unorm8(channels[c][i] * scale);
  }
  return colors;
}

std::vector<Rgba8> colors_from_linear(std::span<const ColorChannel> channels) {
  std::vector<Rgba8> colors(channels[0].size(), opaque_white);
  for (std::size_t c = 0; c < channels.size(); ++c) {
    for (std::size_t i = 0; i < colors.size(); ++i)
      colors[i][c] = to_unorm8(c < 3 ? static_cast<float>(srgb_from_linear(channels[c][i])) : channels[c][i]);
  }
  return colors;
}

std::vector<Rgba8> colors_from_harmonics(std::span<const ColorChannel> channels) {
  constexpr float basis = 0.28209479F;  // 1 / (2 sqrt(pi))
  std::vector<Rgba8> colors(channels[0].size(), opaque_white);
  for (std::size_t i = 0; i < colors.size(); ++i) {
    for (std::size_t c = 0; c < 3; ++c) colors[i][c] = to_unorm8(0.5F + (basis * channels[c][i]));
    if (channels.size() > 3) colors[i][3] = to_unorm8(1 / (1 + std::exp(-channels[3][i])));
  }
  return colors;
}

std::vector<Rgba8> colors_from_intensity(ColorChannel intensity) {
  float low = INFINITY;
  float high = -INFINITY;
  for (const float value : intensity) {
    low = std::min(low, value);
    high = std::max(high, value);
  }
  if (low >= high) return {};
  if (low >= 0 && high <= 1) {
    low = 0;
    high = 1;
  }
  std::vector<Rgba8> colors(intensity.size());
  std::ranges::transform(intensity, colors.begin(), [&](float value) {
    const std::uint8_t grey = to_unorm8((value - low) / (high - low));
    return Rgba8{grey, grey, grey, 255};
  });
  return colors;
}

void make_opaque_if_invisible(std::span<Rgba8> colors) {
  if (std::ranges::any_of(colors, [](const Rgba8& color) { return color[3] != 0; })) return;
  for (Rgba8& color : colors) color[3] = 255;
}

}  // namespace mote::app
