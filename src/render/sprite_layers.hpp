// A draw's textures, as mipmapped arrays with a layer for each frame of each image. Sprite sheets are cut into frames
// first, so that none bleeds into another, and each keeps its own size in the top left of its layer.
#pragma once

#include "effect/model.hpp"
#include "gpu/texture.hpp"

namespace mote {

/// Linear and premultiplied. With no images it is a single unused texel. `raw` takes the pixels as written, not as
/// sRGB.
gpu::Texture make_sprite_layers(gpu::Device& device, const Draw& draw, bool raw);

/// Alpha × (1 - alpha), from which the alpha test of shaders/render/surface.wgsl gets the variance at any mip level.
gpu::Texture make_alpha_moments(gpu::Device& device, const Draw& draw);

}  // namespace mote
