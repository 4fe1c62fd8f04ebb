#pragma once

#include <cstdint>
#include <vector>

#include "render/pipelines.hpp"
#include "wgsl/particles.hpp"
#include "wgsl/view.hpp"

namespace mote {

/// A chunk of particles, and how to draw it.
struct Batch {
  const Material* material = nullptr;
  const RenderPipelines* pipelines = nullptr;  ///< Its effect's.
  gpu::Bindings particles;                     ///< The emitter's state, constants and assets.
  WGPUBuffer block_list = nullptr;
  std::uint32_t blocks = 0;  ///< The capacity of `block_list`.
  std::uint32_t instances = 0;
  std::uint64_t emitter_capacity = 0;  ///< Of all its instances and chunks.
  bool is_in_birth_order = false;      ///< Each instance has a single segment.
  wgsl::DrawParams params;             ///< The renderer fills them in.

  [[nodiscard]] std::uint64_t items() const { return std::uint64_t{blocks} * wgsl::BLOCK_SLOTS; }
};

using Batches = std::vector<const Batch*>;

}  // namespace mote
