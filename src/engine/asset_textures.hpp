#pragma once

#include <memory>
#include <mutex>
#include <vector>

#include "effect/assets.hpp"
#include "gpu/texture.hpp"

namespace mote {

/// The textures that hold emitters' meshes, images and fields. Emitters with the same files share one, in any effects.
/// Any thread may use it.
class AssetTextures {
public:
  std::shared_ptr<gpu::Texture> get(gpu::Device& device, const std::vector<Asset>& assets, bool raw_colors);

private:
  struct Entry {
    std::vector<Asset> assets;
    bool raw_colors = false;
    gpu::Texture texture;
  };

  std::shared_ptr<gpu::Texture> find(const std::vector<Asset>& assets, bool raw_colors);

  std::mutex mutex_;
  std::vector<std::weak_ptr<Entry>> entries_;
};

}  // namespace mote
