#pragma once

#include "gpu/texture.hpp"

namespace mote {

/// A texture with at least this many texels, addressed as in shaders/lib/asset_texels.wgsl.
gpu::Texture make_asset_texture(gpu::Device& device, std::string_view name, std::uint64_t texels,
                                WGPUTextureUsage usage);

}  // namespace mote
