#include "draw/sprite_layers.hpp"

#include <algorithm>
#include <bit>
#include <glm/packing.hpp>
#include <vector>

#include "base/math.hpp"

namespace mote {
namespace {

constexpr std::uint32_t largest_side = 1024;

struct Bitmap {
  std::uint32_t width = 0;
  std::uint32_t height = 0;
  std::vector<glm::vec4> texels;
};

Bitmap premultiply(const Image& image, bool raw) {
  std::array<float, 256> decoded{};
  for (std::size_t level = 0; level < decoded.size(); ++level) {
    const double encoded = static_cast<double>(level) / 255;
    decoded.at(level) = static_cast<float>(raw ? encoded : linear_from_srgb(encoded));
  }
  Bitmap bitmap{image.size.width, image.size.height};
  bitmap.texels.reserve(image.rgba.size() / 4);
  for (std::size_t at = 0; at < image.rgba.size(); at += 4) {
    const glm::vec4 opaque(decoded.at(image.rgba[at]), decoded.at(image.rgba[at + 1]), decoded.at(image.rgba[at + 2]),
                           1);
    bitmap.texels.push_back(opaque * (static_cast<float>(image.rgba[at + 3]) / 255));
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

void upload(gpu::Device& device, const gpu::Texture& texture, std::uint32_t layer, std::uint32_t level,
            const Bitmap& bitmap) {
  std::vector<glm::uvec2> halves;
  halves.reserve(bitmap.texels.size());
  for (const glm::vec4& t : bitmap.texels)
    halves.emplace_back(glm::packHalf2x16({t.r, t.g}), glm::packHalf2x16({t.b, t.a}));
  const WGPUTexelCopyTextureInfo destination{
      .texture = texture.get(), .mipLevel = level, .origin = {0, 0, layer}, .aspect = WGPUTextureAspect_All};
  const WGPUTexelCopyBufferLayout layout{.bytesPerRow = static_cast<std::uint32_t>(bitmap.width * sizeof(glm::uvec2)),
                                         .rowsPerImage = bitmap.height};
  const WGPUExtent3D extent{bitmap.width, bitmap.height, 1};
  wgpuQueueWriteTexture(device.queue(), &destination, halves.data(), halves.size() * sizeof(glm::uvec2), &layout,
                        &extent);
}

}  // namespace

gpu::Texture make_sprite_layers(gpu::Device& device, std::span<const std::shared_ptr<const Image>> images, bool raw) {
  std::uint32_t side = 1;
  for (const auto& image : images) side = std::max({side, image->size.width, image->size.height});
  side = std::min(std::bit_ceil(side), largest_side);
  const auto levels = static_cast<std::uint32_t>(std::bit_width(side));
  gpu::Texture texture(device, {.name = "sprite textures",
                                .size = {side, side},
                                .usage = WGPUTextureUsage_CopyDst,
                                .layers = std::max(static_cast<std::uint32_t>(images.size()), 1U),
                                .levels = levels});
  for (std::uint32_t layer = 0; layer < images.size(); ++layer) {
    Bitmap bitmap = premultiply(*images[layer], raw);
    for (std::uint32_t level = 0; level < levels; ++level) {
      bitmap = resample_rows(resample_rows(bitmap, side >> level), side >> level);
      upload(device, texture, layer, level, bitmap);
    }
  }
  return texture;
}

}  // namespace mote
