#include "engine/asset_textures.hpp"

#include "compile/asset_texels.hpp"
#include "sim/asset_texture.hpp"

namespace mote {
namespace {

gpu::Texture upload_assets(gpu::Device& device, std::span<const Asset> assets, bool raw) {
  const std::vector<glm::uvec4> texels = asset_texels(assets, raw);
  gpu::Texture texture = make_asset_texture(device, "an emitter's files", texels.size(), WGPUTextureUsage_CopyDst);
  texture.write(device, std::as_bytes(std::span(texels)));
  return texture;
}

}  // namespace

std::shared_ptr<gpu::Texture> AssetTextures::find(const std::vector<Asset>& assets, bool raw_colors) {
  const std::scoped_lock lock(mutex_);
  std::erase_if(entries_, [](const auto& entry) { return entry.expired(); });
  for (const auto& known : entries_) {
    if (const auto entry = known.lock(); entry && entry->raw_colors == raw_colors && entry->assets == assets)
      return {entry, &entry->texture};
  }
  return nullptr;
}

std::shared_ptr<gpu::Texture> AssetTextures::get(gpu::Device& device, const std::vector<Asset>& assets,
                                                 bool raw_colors) {
  if (auto known = find(assets, raw_colors)) return known;
  const auto entry = std::make_shared<Entry>(Entry{assets, raw_colors, upload_assets(device, assets, raw_colors)});
  // Another thread may have made the same meanwhile.
  if (auto known = find(assets, raw_colors)) return known;
  const std::scoped_lock lock(mutex_);
  entries_.push_back(entry);
  return {entry, &entry->texture};
}

}  // namespace mote
