// Cuts a draw's images into frames, and filters their mip levels.
#pragma once

#include <glm/vec2.hpp>
#include <glm/vec4.hpp>
#include <vector>

#include "mote/effect.hpp"

namespace mote {

struct Bitmap {
  Size size;
  std::vector<glm::vec4> texels;
};

enum class TexelKind : std::uint8_t {
  color,          ///< Decoded from sRGB, and premultiplied.
  raw_color,      ///< Premultiplied.
  alpha_moments,  ///< alpha × (1 - alpha), in every channel.
};

struct FrameRect {
  glm::uvec2 low;
  glm::uvec2 high;
};

/// Frames are numbered row by row.
FrameRect frame_rect(Size image, Size frames, std::uint32_t frame);

Bitmap cut_frame(const Image& image, Size frames, std::uint32_t frame, TexelKind kind);

Bitmap resample(const Bitmap& from, Size size);

std::uint32_t mip_levels(Size size);
Size mip_size(Size size, std::uint32_t level);

}  // namespace mote
