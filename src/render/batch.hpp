#pragma once

#include <cstdint>

#include "render/material.hpp"
#include "wgsl/particles.hpp"

namespace mote {

/// A chunk of particles, and how to draw it.
struct Batch {
  const Material* material = nullptr;
  gpu::Bindings particles;  ///< The emitter's state, constants and assets.
  WGPUBuffer block_list = nullptr;
  std::uint32_t blocks = 0;  ///< The capacity of `block_list`.
  std::uint32_t instances = 0;
  bool is_in_birth_order = false;  ///< Each instance has a single segment.

  [[nodiscard]] std::uint64_t items() const { return std::uint64_t{blocks} * wgsl::BLOCK_SLOTS; }

  /// What every shader that draws it binds. `view` is a wgsl::View.
  [[nodiscard]] gpu::Bindings bindings(WGPUBuffer view, WGPUTextureView scene_depth) const;
};

}  // namespace mote
