#include "render/texture_atlas.hpp"

#include <algorithm>

#include "render/shelf_packing.hpp"
#include "wgsl/bindings.hpp"

namespace mote {

TextureAtlas::TextureAtlas(gpu::Context& context)
    : context_(context),
      placeholder_(context.device, {.name = "a placeholder", .size = {1, 1}, .layers = 1}),
      placeholder_rects_(context.device, "a placeholder", sizeof(wgsl::AtlasRect), gpu::storage_usage) {}

std::shared_ptr<const SpriteSheet> TextureAtlas::add(const Emitter& emitter, const Draw& draw, bool raw_colors) {
  return add({.frames = draw.frames,
              .wrap = wrap_of(emitter, draw),
              .is_raw = raw_colors,
              .has_alpha_moments = draw.blend == Draw::Blend::opaque},
             draw.textures, draw.where);
}

std::shared_ptr<const SpriteSheet> TextureAtlas::add_material(const Draw& draw) {
  return add({.frames = {1, 1}, .wrap = Wrap::both, .is_raw = true}, draw.material_textures, draw.where);
}

std::shared_ptr<const SpriteSheet> TextureAtlas::add(SpriteSheet::Key key,
                                                     std::span<const std::shared_ptr<const Image>> images,
                                                     const Location& where) {
  if (images.empty()) return nullptr;
  for (const auto& image : images) {
    key.images.push_back({.kind = Asset::Kind::image, .image = image});
    const std::scoped_lock lock(mutex_);
    if (image->texture != nullptr) stale_textures_.insert(image->texture);
  }
  const auto find = [&]() -> std::shared_ptr<SpriteSheet> {
    const Snapshot live = live_sheets();
    const auto known = std::ranges::find(live.sheets, key, &SpriteSheet::key);
    return known != live.sheets.end() ? *known : nullptr;
  };
  if (auto known = find()) return known;
  auto sheet = with_location(
      where, [&] { return std::make_shared<SpriteSheet>(context_.device, key, frame_sizes(images, key.frames)); });
  if (!sheet->host_levels.empty()) HostTextureCopier::kernel(context_);
  // Another thread may have made the same meanwhile.
  if (auto known = find()) return known;
  const std::scoped_lock lock(mutex_);
  sheets_.push_back(sheet);
  ++changes_;
  return sheet;
}

TextureAtlas::Snapshot TextureAtlas::live_sheets() {
  const std::scoped_lock lock(mutex_);
  Snapshot live;
  for (const auto& known : sheets_) {
    if (auto sheet = known.lock()) live.sheets.push_back(std::move(sheet));
  }
  changes_ += sheets_.size() - live.sheets.size();
  sheets_.assign(live.sheets.begin(), live.sheets.end());
  live.changes = changes_;
  return live;
}

void TextureAtlas::trim() {
  if (!live_sheets().sheets.empty()) return;
  pages_ = {};
  rects_ = {};
  copier_ = {};
}

void TextureAtlas::flush(WGPUCommandEncoder encoder) {
  const auto [sheets, changes] = live_sheets();
  std::set<WGPUTextureView> stale;
  {
    const std::scoped_lock lock(mutex_);
    stale.swap(stale_textures_);
  }
  for (auto* texture : stale) copy_again(encoder, sheets, texture);
  if (changes == packed_changes_) return;
  if (sheets.empty()) {
    trim();
  } else {
    repack(encoder, sheets);
  }
  packed_changes_ = changes;
}

void TextureAtlas::refresh(WGPUCommandEncoder encoder, WGPUTextureView host_texture) {
  flush(encoder);
  if (!copy_again(encoder, live_sheets().sheets, host_texture)) fail("no effect has this texture view");
}

bool TextureAtlas::copy_again(WGPUCommandEncoder encoder, std::span<const std::shared_ptr<SpriteSheet>> sheets,
                              WGPUTextureView host_texture) {
  bool is_used = false;
  for (const auto& sheet : sheets) {
    if (std::ranges::count(sheet->host_levels, host_texture, &SpriteSheet::HostLevel::source) == 0) continue;
    is_used = true;
    if (sheet->is_in_atlas) copier_.copy(context_, encoder, *sheet, pages_);
  }
  return is_used;
}

void TextureAtlas::repack(WGPUCommandEncoder encoder, std::span<const std::shared_ptr<SpriteSheet>> sheets) {
  std::vector<Size> sizes;
  std::size_t rect_count = 0;
  for (const auto& sheet : sheets) {
    for (const SpriteSheet::Block& block : sheet->blocks) sizes.push_back(block.size);
    rect_count += sheet->rects.size();
  }
  const Packing packing = pack_rectangles(sizes, context_.device.limits().maxTextureDimension2D);
  const Size page_size{std::ranges::max(packing.pages, {}, &Size::width).width,
                       std::ranges::max(packing.pages, {}, &Size::height).height};
  gpu::Texture pages(context_.device, {.name = "the texture atlas",
                                       .size = page_size,
                                       .usage = WGPUTextureUsage_CopyDst | WGPUTextureUsage_CopySrc,
                                       .layers = static_cast<std::uint32_t>(packing.pages.size())});
  // A new table too, since views that are still to be submitted read the old one.
  rects_ = gpu::Buffer(context_.device, "the texture atlas's table", rect_count * sizeof(wgsl::AtlasRect),
                       gpu::storage_usage);

  std::vector<wgsl::AtlasRect> rects;
  auto corner = packing.corners.begin();
  for (const auto& known : sheets) {
    SpriteSheet& sheet = *known;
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
  wgpuQueueWriteBuffer(context_.device.queue(), rects_.get(), 0, rects.data(), std::span(rects).size_bytes());
  pages_ = std::move(pages);
  for (const auto& sheet : sheets) {
    if (!std::exchange(sheet->is_in_atlas, true)) copier_.copy(context_, encoder, *sheet, pages_);
  }
}

gpu::Bindings TextureAtlas::bindings() const {
  const bool is_empty = pages_.get() == nullptr;
  return {{bind::atlas, is_empty ? placeholder_ : pages_},
          {bind::atlas_rects, is_empty ? placeholder_rects_ : rects_},
          {bind::atlas_sampler, context_.device.bilinear_sampler()}};
}

}  // namespace mote
