// Vertex colours from the numbers that files give for them.
#pragma once

#include <span>
#include <vector>

#include "mote/scene.hpp"

namespace mote::app {

/// One number for each vertex.
using ColorChannel = std::span<const float>;

/// Three or four sRGB channels. Their greatest value says whether they run to 1, 255 or 65535; integers never run to 1.
std::vector<Rgba8> colors_from_channels(std::span<const ColorChannel> channels, bool are_integers);

std::vector<Rgba8> colors_from_linear(std::span<const ColorChannel> channels);

/// Kerbl et al., "3D Gaussian Splatting for Real-Time Radiance Field Rendering", 2023.
std::vector<Rgba8> colors_from_harmonics(std::span<const ColorChannel> channels);

/// Greys. Scanners agree on no range, so values outside 0 to 1 are stretched from the least to the greatest.
std::vector<Rgba8> colors_from_intensity(ColorChannel intensity);

/// Some exporters write 0 for every alpha, and mean none.
void make_opaque_if_invisible(std::span<Rgba8> colors);

/// From 0 to 1, rounded and clamped. NaN is 0.
inline std::uint8_t to_unorm8(float value) {
  if (value >= 1) return 255;
  return value > 0 ? static_cast<std::uint8_t>(static_cast<unsigned>((value * 510) + 1) / 2) : 0;
}

}  // namespace mote::app
