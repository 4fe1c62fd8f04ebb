#pragma once

#include "engine/asset_textures.hpp"
#include "gpu/context.hpp"
#include "mote/engine.hpp"
#include "render/texture_atlas.hpp"

namespace mote {

/// What engines have in common through EngineDesc::shares_with. It holds no particles, and nothing of a view's.
struct ShareGroup {
  explicit ShareGroup(const EngineDesc& desc)
      : context(desc.device, desc.memory_limit, desc.nanoseconds_per_timestamp), atlas(context) {}

  gpu::Context context;
  AssetTextures asset_textures;
  TextureAtlas atlas;
};

}  // namespace mote
