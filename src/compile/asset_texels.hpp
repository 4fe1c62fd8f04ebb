// An emitter's files, in the form that shaders/lib/assets.wgsl reads.
#pragma once

#include <glm/vec4.hpp>
#include <span>
#include <vector>

#include "effect/assets.hpp"

namespace mote {

/// Whole rows of texels. `raw` takes pictures' pixels as written, not as sRGB.
std::vector<glm::uvec4> asset_texels(std::span<const Asset> assets, bool raw);

}  // namespace mote
