#include "render/sprite_layers.hpp"

#include <algorithm>
#include <bit>
#include <glm/ext/vector_float1.hpp>
#include <glm/gtc/packing.hpp>
#include <vector>

#include "base/math.hpp"
#include "compile/textures.hpp"

namespace mote {
namespace {

using Rgba8 = std::span<const std::uint8_t>;

template <class Texel>
struct Bitmap {
  Size size;
  std::vector<Texel> texels;
};

/// Frames are numbered row by row.
template <class Convert>
auto cut_frame(const Image& image, Size frames, std::uint32_t frame, const Convert& convert) {
  const glm::uvec2 cell(frame % frames.width, frame / frames.width);
  const glm::uvec2 pixels(image.size.width, image.size.height);
  const glm::uvec2 low = cell * pixels / glm::uvec2(frames.width, frames.height);
  const glm::uvec2 high = (cell + 1U) * pixels / glm::uvec2(frames.width, frames.height);
  Bitmap<std::invoke_result_t<Convert, Rgba8>> bitmap{{high.x - low.x, high.y - low.y}};
  bitmap.texels.reserve(std::size_t{bitmap.size.width} * bitmap.size.height);
  for (std::size_t y = low.y; y < high.y; ++y) {
    for (std::size_t x = low.x; x < high.x; ++x)
      bitmap.texels.push_back(convert(Rgba8(image.rgba).subspan(4 * ((y * pixels.x) + x), 4)));
  }
  return bitmap;
}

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

template <class Texel>
Bitmap<Texel> resample(const Bitmap<Texel>& from, Size size) {
  const std::vector<std::vector<Tap>> columns = box_filter(from.size.width, size.width);
  Bitmap<Texel> to{size};
  to.texels.reserve(std::size_t{size.width} * size.height);
  for (const std::vector<Tap>& rows : box_filter(from.size.height, size.height)) {
    for (const std::vector<Tap>& column : columns) {
      Texel sum(0);
      for (const Tap y : rows) {
        for (const Tap x : column) sum += from.texels[(y.index * from.size.width) + x.index] * (x.weight * y.weight);
      }
      to.texels.push_back(sum);
    }
  }
  return to;
}

template <class Texel>
std::vector<std::uint16_t> to_half_floats(const Bitmap<Texel>& bitmap) {
  std::vector<std::uint16_t> halves;
  halves.reserve(bitmap.texels.size() * Texel::length());
  for (const Texel& texel : bitmap.texels) {
    for (int i = 0; i < Texel::length(); ++i) halves.push_back(glm::packHalf1x16(texel[i]));
  }
  return halves;
}

std::uint32_t mip_levels(Size size) { return static_cast<std::uint32_t>(std::bit_width(size.width | size.height)); }

template <class Convert>
gpu::Texture make_layers(gpu::Device& device, const Draw& draw, WGPUTextureFormat format, const Convert& convert) {
  const std::vector<Size> sizes = frame_sizes(draw);
  const std::uint32_t frames_per_image = draw.frames.width * draw.frames.height;
  const std::uint32_t layers = static_cast<std::uint32_t>(sizes.size()) * frames_per_image;
  gpu::Texture texture(device, {.name = "sprite textures",
                                .size = layer_size(sizes),
                                .format = format,
                                .usage = WGPUTextureUsage_CopyDst,
                                .layers = std::max(layers, 1U),
                                .levels = mip_levels(layer_size(sizes))});
  for (std::uint32_t layer = 0; layer < layers; ++layer) {
    const Size size = sizes[layer / frames_per_image];
    auto bitmap = cut_frame(*draw.textures[layer / frames_per_image], draw.frames, layer % frames_per_image, convert);
    for (std::uint32_t level = 0; level < mip_levels(size); ++level) {
      const Size level_size{std::max(size.width >> level, 1U), std::max(size.height >> level, 1U)};
      if (bitmap.size != level_size) bitmap = resample(bitmap, level_size);
      const std::vector<std::uint16_t> halves = to_half_floats(bitmap);
      texture.write(device, std::as_bytes(std::span(halves)), level_size, layer, level);
    }
  }
  return texture;
}

float alpha_of(Rgba8 rgba) { return static_cast<float>(rgba[3]) / 255; }

}  // namespace

gpu::Texture make_sprite_layers(gpu::Device& device, const Draw& draw, bool raw) {
  const std::array<float, 256> decoded = linear_lookup_table(raw);
  return make_layers(device, draw, WGPUTextureFormat_RGBA16Float, [&](Rgba8 rgba) {
    return glm::vec4(decoded.at(rgba[0]), decoded.at(rgba[1]), decoded.at(rgba[2]), 1) * alpha_of(rgba);
  });
}

gpu::Texture make_alpha_moments(gpu::Device& device, const Draw& draw) {
  return make_layers(device, draw, WGPUTextureFormat_R16Float,
                     [](Rgba8 rgba) { return glm::vec1(alpha_of(rgba) * (1 - alpha_of(rgba))); });
}

}  // namespace mote
