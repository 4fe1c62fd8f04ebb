#include "render/sprite_sheet.hpp"

#include <glm/gtc/packing.hpp>

#include "gpu/view_probe.hpp"
#include "render/mipmaps.hpp"
#include "render/shelf_packing.hpp"

namespace mote {
namespace {

/// One mip level of one frame.
struct SheetLevel {
  std::size_t image = 0;
  std::uint32_t frame = 0;
  TexelKind kind = TexelKind::color;
  std::uint32_t level = 0;
  Size size;
  glm::uvec2 border{};  ///< On each side: a texel of the opposite edge, where it wraps.
  std::size_t rect = 0;
};

/// Each frame's levels follow each other, from the largest.
std::vector<SheetLevel> levels_of(const SpriteSheet::Key& key, std::span<const Size> sizes, std::uint32_t max_side) {
  const std::uint32_t frames = key.frames.width * key.frames.height;
  std::vector kinds{key.is_raw ? TexelKind::raw_color : TexelKind::color};
  if (key.has_alpha_moments) kinds.push_back(TexelKind::alpha_moments);
  std::vector<SheetLevel> levels;
  for (std::size_t index = 0; index < sizes.size() * frames; ++index) {
    const std::size_t image = index / frames;
    for (std::size_t part = 0; part < kinds.size(); ++part) {
      for (std::uint32_t level = 0; level < mip_levels(sizes[image]); ++level) {
        const Size size = mip_size(sizes[image], level);
        const glm::uvec2 border(key.wrap != Wrap::none && size.width + 2 <= max_side,
                                key.wrap == Wrap::both && size.height + 2 <= max_side);
        levels.push_back({image, static_cast<std::uint32_t>(index % frames), kinds[part], level, size, border,
                          (index * wgsl::RECTS_PER_FRAME) + (part * wgsl::MAX_MIP_LEVELS) + level});
      }
    }
  }
  return levels;
}

Size padded_size(const SheetLevel& level) {
  return {level.size.width + (2 * level.border.x), level.size.height + (2 * level.border.y)};
}

void write_half_floats(const Bitmap& bitmap, const SheetLevel& level, std::span<glm::uint64> block, Size block_size,
                       WGPUOrigin3D corner) {
  const auto [width, height] = bitmap.size;
  const Size padded = padded_size(level);
  for (std::size_t y = 0; y < padded.height; ++y) {
    const auto row = std::span(bitmap.texels).subspan((y + height - level.border.y) % height * width, width);
    const std::span to = block.subspan(((corner.y + y) * block_size.width) + corner.x, padded.width);
    to.back() = glm::packHalf4x16(row.front());
    to.front() = glm::packHalf4x16(row.back());
    std::ranges::transform(row, to.subspan(level.border.x).begin(), glm::packHalf4x16);
  }
}

SpriteSheet::HostLevel first_host_level(const Image& image, Size frames, const SheetLevel& level) {
  const FrameRect frame = frame_rect(image.size, frames, level.frame);
  return {image.texture,
          {frame.low,
           frame.high - frame.low,
           {level.size.width, level.size.height},
           level.border,
           level.kind == TexelKind::alpha_moments ? wgsl::TO_ALPHA_MOMENTS : wgsl::PREMULTIPLY}};
}

SpriteSheet::HostLevel next_host_level(const SheetLevel& previous, const SheetLevel& level) {
  return {nullptr,
          {previous.border,
           {previous.size.width, previous.size.height},
           {level.size.width, level.size.height},
           level.border}};
}

}  // namespace

SpriteSheet::SpriteSheet(gpu::Device& device, Key made_from, std::span<const Size> sizes) : key(std::move(made_from)) {
  for (const Size size : sizes) gpu::check_texture_size(device, size);
  for (const Asset& asset : key.images) {
    WGPUTextureView view = asset.image->texture;
    if (view != nullptr &&
        !gpu::ViewProbe(device, "UnfilterableTexture").accepts(host_textures.emplace_back(device, view).view)) {
      fail(
          "a host's texture must be a 2D view of floats or normalised values, with one sample and TextureBinding "
          "usage");
    }
  }
  const std::uint32_t max_side = device.limits().maxTextureDimension2D;
  const std::vector<SheetLevel> levels = levels_of(key, sizes, max_side);
  std::vector<Size> padded(levels.size());
  std::ranges::transform(levels, padded.begin(), padded_size);
  const Packing packing = pack_rectangles(padded, max_side);

  std::vector<std::vector<glm::uint64>> texels;
  for (const Size size : packing.pages) {
    blocks.push_back({size, gpu::Texture(device, {.name = "sprite textures",
                                                  .size = size,
                                                  .usage = WGPUTextureUsage_CopyDst | WGPUTextureUsage_CopySrc})});
    texels.emplace_back(std::size_t{size.width} * size.height);
  }
  rects.resize(sizes.size() * key.frames.width * key.frames.height * wgsl::RECTS_PER_FRAME);
  Bitmap bitmap;
  for (std::size_t i = 0; i < levels.size(); ++i) {
    const SheetLevel& level = levels[i];
    const WGPUOrigin3D corner = packing.corners[i];
    if (const Image& image = *key.images[level.image].image; image.texture != nullptr) {
      host_levels.push_back(level.level == 0 ? first_host_level(image, key.frames, level)
                                             : next_host_level(levels[i - 1], level));
      host_levels.back().corner = corner;
    } else {
      if (level.level == 0) bitmap = cut_frame(image, key.frames, level.frame, level.kind);
      if (bitmap.size != level.size) bitmap = resample(bitmap, level.size);
      write_half_floats(bitmap, level, texels[corner.z], packing.pages[corner.z], corner);
    }
    const glm::vec2 size(level.size.width, level.size.height);
    const glm::vec2 first = glm::uvec2(corner.x, corner.y) + level.border;
    // Bilinear samples stay half a texel inside, but for along an axis that has a border.
    const glm::vec2 inset = 0.5F * glm::vec2(1U - level.border);
    rects[level.rect] = {.center = first + (0.5F * size),
                         .scale = size,
                         .half_extent = 0.5F - (inset / size),
                         .page = corner.z,
                         .last_level = mip_levels(sizes[level.image]) - 1,
                         .size = size};
  }
  for (std::size_t i = 0; i < blocks.size(); ++i) blocks[i].staging.write(device, std::as_bytes(std::span(texels[i])));
}

}  // namespace mote
