#pragma once

#include <memory>
#include <span>

#include "gpu/texture.hpp"
#include "mote/effect.hpp"

namespace mote {

/// One texture array with a layer for each frame of each image: linear, premultiplied, mipmapped, and all resampled to
/// one size. Frames are cut apart first, so that none bleeds into another. With no images it is a single unused texel.
/// `raw` takes the pixels as written, not as sRGB.
gpu::Texture make_sprite_layers(gpu::Device& device, std::span<const std::shared_ptr<const Image>> images, Size frames,
                                bool raw);

}  // namespace mote
