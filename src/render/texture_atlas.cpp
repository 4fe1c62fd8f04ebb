#include "render/texture_atlas.hpp"

#include <algorithm>

#include "render/shelf_packing.hpp"
#include "wgsl/bindings.hpp"

namespace mote {

TextureAtlas::TextureAtlas(gpu::Device& device)
    : device_(device),
      placeholder_(device, {.name = "a placeholder", .size = {1, 1}, .layers = 1}),
      placeholder_rects_(device, "a placeholder", sizeof(wgsl::AtlasRect), gpu::storage_usage) {}

std::shared_ptr<const SpriteSheet> TextureAtlas::add(const Emitter& emitter, const Draw& draw, bool raw_colors) {
  if (draw.textures.empty()) return nullptr;
  SpriteSheet::Key key{.frames = draw.frames,
                       .wrap = wrap_of(emitter, draw),
                       .is_raw = raw_colors,
                       .has_alpha_moments = draw.blend == Draw::Blend::opaque};
  for (const auto& image : draw.textures) key.images.push_back({.kind = Asset::Kind::image, .image = image});
  for (const auto& known : sheets_) {
    if (const auto sheet = known.lock(); sheet && sheet->key == key) return sheet;
  }
  auto sheet = with_location(draw.where,
                             [&] { return std::make_shared<SpriteSheet>(device_, std::move(key), frame_sizes(draw)); });
  sheets_.push_back(sheet);
  has_new_sheets_ = true;
  return sheet;
}

void TextureAtlas::trim() {
  if (!std::ranges::all_of(sheets_, &std::weak_ptr<SpriteSheet>::expired)) return;
  sheets_.clear();
  has_new_sheets_ = false;
  pages_ = {};
  rects_ = {};
}

void TextureAtlas::flush(WGPUCommandEncoder encoder) {
  trim();
  if (std::erase_if(sheets_, [](const auto& sheet) { return sheet.expired(); }) == 0 && !has_new_sheets_) return;
  std::vector<Size> sizes;
  std::size_t rect_count = 0;
  for (const auto& sheet : sheets_) {
    for (const SpriteSheet::Block& block : sheet.lock()->blocks) sizes.push_back(block.size);
    rect_count += sheet.lock()->rects.size();
  }
  const Packing packing = pack_rectangles(sizes, device_.limits().maxTextureDimension2D);
  const Size page_size{std::ranges::max(packing.pages, {}, &Size::width).width,
                       std::ranges::max(packing.pages, {}, &Size::height).height};
  gpu::Texture pages(device_, {.name = "the texture atlas",
                               .size = page_size,
                               .usage = WGPUTextureUsage_CopyDst | WGPUTextureUsage_CopySrc,
                               .layers = static_cast<std::uint32_t>(packing.pages.size())});
  // A new table too, since views that are still to be submitted read the old one.
  rects_ = gpu::Buffer(device_, "the texture atlas's table", rect_count * sizeof(wgsl::AtlasRect), gpu::storage_usage);

  std::vector<wgsl::AtlasRect> rects;
  auto corner = packing.corners.begin();
  for (const auto& known : sheets_) {
    SpriteSheet& sheet = *known.lock();
    for (SpriteSheet::Block& block : sheet.blocks) {
      pages.copy_from(encoder, *corner, block.staging.get() != nullptr ? block.staging : pages_, block.corner,
                      block.size);
      block = {.size = block.size, .corner = *corner++};
    }
    sheet.first_rect = static_cast<std::uint32_t>(rects.size());
    for (wgsl::AtlasRect rect : sheet.rects) {
      const WGPUOrigin3D block = sheet.blocks[rect.page].corner;
      const glm::vec2 texels(page_size.width, page_size.height);
      rect.scale /= texels;
      rect.center = (rect.center + glm::vec2(block.x, block.y)) / texels;
      rect.page = block.z;
      rects.push_back(rect);
    }
  }
  wgpuQueueWriteBuffer(device_.queue(), rects_.get(), 0, rects.data(), std::span(rects).size_bytes());
  pages_ = std::move(pages);
  has_new_sheets_ = false;
}

gpu::Bindings TextureAtlas::bindings() const {
  const bool is_empty = pages_.get() == nullptr;
  return {{bind::atlas, is_empty ? placeholder_ : pages_},
          {bind::atlas_rects, is_empty ? placeholder_rects_ : rects_},
          {bind::atlas_sampler, device_.bilinear_sampler()}};
}

}  // namespace mote
