// Packs an emitter's assets into the texture that shaders/lib/assets.wgsl reads.
#pragma once

#include <glm/vec4.hpp>
#include <span>
#include <vector>

#include "effect/assets.hpp"

namespace mote {

/// Returns whole rows of texels. `raw` takes images' pixels as linear, not as sRGB.
std::vector<glm::uvec4> asset_texels(std::span<const Asset> assets, bool raw);

}  // namespace mote
