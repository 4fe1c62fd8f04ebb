// How a draw's textures are laid out and addressed, on which its shaders and the atlas must agree.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "effect/model.hpp"

namespace mote {

enum class Wrap : std::uint8_t { none, u, both };

Wrap wrap_of(const Emitter& emitter, const Draw& draw);

/// The size on the GPU of each texture's frames: their own, unless all layers together would be too large.
std::vector<Size> frame_sizes(std::span<const std::shared_ptr<const Image>> images, Size frames);

}  // namespace mote
