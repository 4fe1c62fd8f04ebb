#pragma once

#include <span>
#include <vector>

#include "gpu/handle.hpp"
#include "mote/scene.hpp"

namespace mote {

struct Packing {
  std::vector<WGPUOrigin3D> corners;  ///< Of each rectangle; z is its page.
  std::vector<Size> pages;
};

/// Packs rectangles into pages of at most `max_side`, by first-fit shelves in order of decreasing height.
Packing pack_rectangles(std::span<const Size> sizes, std::uint32_t max_side);

}  // namespace mote
