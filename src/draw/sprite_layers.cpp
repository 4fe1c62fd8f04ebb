#include "draw/sprite_layers.hpp"

#include <algorithm>
#include <bit>
#include <glm/packing.hpp>
#include <vector>

#include "base/math.hpp"

namespace mote {
namespace {

constexpr std::uint32_t largest_side = 2048;
// In all layers together. Past it they are halved.
constexpr std::uint64_t most_texels = 1U << 26U;

struct Bitmap {
  std::uint32_t width = 0;
  std::uint32_t height = 0;
  std::vector<glm::vec4> texels;
};

/// Frames are numbered row by row.
Bitmap premultiplied_frame(const Image& image, Size frames, std::uint32_t frame, bool raw) {
  const std::array<float, 256> decoded = decoded_levels(raw);
  const glm::uvec2 cell(frame % frames.width, frame / frames.width);
  const glm::uvec2 pixels(image.size.width, image.size.height);
  const glm::uvec2 low = cell * pixels / glm::uvec2(frames.width, frames.height);
  const glm::uvec2 high = (cell + 1U) * pixels / glm::uvec2(frames.width, frames.height);
  Bitmap bitmap{high.x - low.x, high.y - low.y};
  for (std::size_t y = low.y; y < high.y; ++y) {
    for (std::size_t x = low.x; x < high.x; ++x) {
      const auto rgba = std::span(image.rgba).subspan(4 * ((y * pixels.x) + x), 4);
      const glm::vec4 opaque(decoded.at(rgba[0]), decoded.at(rgba[1]), decoded.at(rgba[2]), 1);
      bitmap.texels.push_back(opaque * (static_cast<float>(rgba[3]) / 255));
    }
  }
  return bitmap;
}

/// Stretches the rows to `side` texels and transposes, so that doing it twice resamples both ways. Each new texel is
/// the mean over its own width or an old texel's, whichever is more: that keeps the light, and enlarges smoothly.
Bitmap resample_rows(const Bitmap& from, std::uint32_t side) {
  const double scale = static_cast<double>(from.width) / side;
  const double window = std::max(scale, 1.0);
  Bitmap to{from.height, side, std::vector(std::size_t{from.height} * side, glm::vec4(0))};
  for (std::size_t row = 0; row < from.height; ++row) {
    for (std::size_t x = 0; x < side; ++x) {
      const double left = ((static_cast<double>(x) + 0.5) * scale) - (window / 2);
      for (auto old = static_cast<int>(std::floor(left)); old < left + window; ++old) {
        const double overlap = std::min(old + 1.0, left + window) - std::max<double>(old, left);
        const auto column = static_cast<std::size_t>(std::clamp(old, 0, static_cast<int>(from.width) - 1));
        to.texels[(x * to.width) + row] +=
            from.texels[(row * from.width) + column] * static_cast<float>(overlap / window);
      }
    }
  }
  return to;
}

std::vector<glm::uvec2> halves_of(const Bitmap& bitmap) {
  std::vector<glm::uvec2> halves;
  halves.reserve(bitmap.texels.size());
  for (const glm::vec4& t : bitmap.texels)
    halves.emplace_back(glm::packHalf2x16({t.r, t.g}), glm::packHalf2x16({t.b, t.a}));
  return halves;
}

}  // namespace

gpu::Texture make_sprite_layers(gpu::Device& device, std::span<const std::shared_ptr<const Image>> images, Size frames,
                                bool raw) {
  const std::uint32_t each = frames.width * frames.height;
  const std::uint32_t layers = static_cast<std::uint32_t>(images.size()) * each;
  glm::uvec2 size(1);
  for (const auto& image : images) {
    size = glm::max(size, {std::bit_ceil(divide_up(image->size.width, frames.width)),
                           std::bit_ceil(divide_up(image->size.height, frames.height))});
  }
  size = glm::min(size, largest_side);
  while (std::uint64_t{size.x} * size.y * layers > most_texels) size = glm::max(size / 2U, 1U);
  const auto levels = static_cast<std::uint32_t>(std::bit_width(std::max(size.x, size.y)));
  gpu::Texture texture(device, {.name = "sprite textures",
                                .size = {size.x, size.y},
                                .usage = WGPUTextureUsage_CopyDst,
                                .layers = std::max(layers, 1U),
                                .levels = levels});
  for (std::uint32_t layer = 0; layer < layers; ++layer) {
    Bitmap bitmap = premultiplied_frame(*images[layer / each], frames, layer % each, raw);
    for (std::uint32_t level = 0; level < levels; ++level) {
      const glm::uvec2 reduced = glm::max(size >> level, 1U);
      bitmap = resample_rows(resample_rows(bitmap, reduced.x), reduced.y);
      const std::vector<glm::uvec2> halves = halves_of(bitmap);
      texture.write(device, std::as_bytes(std::span(halves)), layer, level);
    }
  }
  return texture;
}

}  // namespace mote
