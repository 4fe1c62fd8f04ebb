#include "render/mipmaps.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "base/math.hpp"

namespace mote {
namespace {

struct Tap {
  std::size_t index = 0;
  float weight = 0;
};

/// A box filter along one axis. Each new texel is the mean over its own width or an old texel's, whichever is more:
/// that conserves energy, and is bilinear when magnifying.
std::vector<std::vector<Tap>> box_filter(std::uint32_t from, std::uint32_t to) {
  const double scale = static_cast<double>(from) / to;
  const double window = std::max(scale, 1.0);
  std::vector<std::vector<Tap>> taps(to);
  for (std::uint32_t x = 0; x < to; ++x) {
    const double left = ((x + 0.5) * scale) - (window / 2);
    for (auto old = static_cast<int>(std::floor(left)); old < left + window; ++old) {
      const double overlap = std::min(old + 1.0, left + window) - std::max<double>(old, left);
      taps[x].push_back({static_cast<std::size_t>(std::clamp(old, 0, static_cast<int>(from) - 1)),
                         static_cast<float>(overlap / window)});
    }
  }
  return taps;
}

}  // namespace

FrameRect frame_rect(Size image, Size frames, std::uint32_t frame) {
  const glm::uvec2 cell(frame % frames.width, frame / frames.width);
  const glm::uvec2 pixels(image.width, image.height);
  const glm::uvec2 cells(frames.width, frames.height);
  return {cell * pixels / cells, (cell + 1U) * pixels / cells};
}

Bitmap cut_frame(const Image& image, Size frames, std::uint32_t frame, TexelKind kind) {
  const std::array<float, 256> decoded = linear_lookup_table(kind == TexelKind::raw_color);
  const auto [low, high] = frame_rect(image.size, frames, frame);
  Bitmap bitmap{{high.x - low.x, high.y - low.y}};
  bitmap.texels.reserve(std::size_t{bitmap.size.width} * bitmap.size.height);
  for (std::size_t y = low.y; y < high.y; ++y) {
    for (std::size_t x = low.x; x < high.x; ++x) {
      const auto rgba = std::span(image.rgba).subspan(4 * ((y * image.size.width) + x), 4);
      const float alpha = static_cast<float>(rgba[3]) / 255;
      const glm::vec4 color(decoded.at(rgba[0]), decoded.at(rgba[1]), decoded.at(rgba[2]), 1);
      bitmap.texels.push_back((kind == TexelKind::alpha_moments ? glm::vec4(1 - alpha) : color) * alpha);
    }
  }
  return bitmap;
}

Bitmap resample(const Bitmap& from, Size size) {
  const std::vector<std::vector<Tap>> columns = box_filter(from.size.width, size.width);
  Bitmap to{size};
  to.texels.reserve(std::size_t{size.width} * size.height);
  for (const std::vector<Tap>& rows : box_filter(from.size.height, size.height)) {
    for (const std::vector<Tap>& column : columns) {
      glm::vec4 sum(0);
      for (const Tap y : rows) {
        for (const Tap x : column) sum += from.texels[(y.index * from.size.width) + x.index] * (x.weight * y.weight);
      }
      to.texels.push_back(sum);
    }
  }
  return to;
}

std::uint32_t mip_levels(Size size) { return static_cast<std::uint32_t>(std::bit_width(size.width | size.height)); }

Size mip_size(Size size, std::uint32_t level) {
  return {std::max(size.width >> level, 1U), std::max(size.height >> level, 1U)};
}

}  // namespace mote
