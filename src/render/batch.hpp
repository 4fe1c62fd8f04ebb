#pragma once

#include <cstdint>
#include <vector>

#include "render/pipelines.hpp"
#include "wgsl/particles.hpp"
#include "wgsl/view.hpp"

namespace mote {

/// Particles that one dispatch can read. They may be of several emitters that share a pool: its members.
struct ParticleChunk {
  gpu::Bindings bindings;  ///< The state, constants and assets.
  WGPUBuffer block_list = nullptr;
  std::uint32_t blocks = 0;  ///< The most that can be listed.
  std::uint32_t segments = 0;
  std::uint32_t max_members = 1;
  const gpu::Kernel* cull_kernel = nullptr;  ///< Null once it has run.
  bool has_stale_block_list = false;
  bool lights_scene = false;  ///< A draw of it casts shadows or emits light.
};

/// One emitter's part of a chunk, and how to draw it.
struct Batch {
  const Material* material = nullptr;
  const RenderPipelines* pipelines = nullptr;  ///< Its effect's.
  ParticleChunk* chunk = nullptr;
  std::uint32_t member = 0;
  std::uint32_t blocks = 0;  ///< The most that are its own.
  std::uint32_t instances = 0;
  std::uint64_t emitter_capacity = 0;  ///< Of all its instances and chunks.
  std::uint32_t instance_slots = 0;    ///< The most particles, living or just dead, that an instance holds.
  bool has_bounds = false;
  bool is_in_birth_order = false;  ///< Each instance has a single segment.
  /// If its triangles take several runs, the range of record blocks that this copy is for.
  std::uint32_t first_record_block = 0;
  std::uint32_t max_record_blocks = UINT32_MAX;
  wgsl::DrawParams params;  ///< The renderer fills them in.

  [[nodiscard]] std::uint64_t items() const { return std::uint64_t{blocks} * wgsl::BLOCK_SLOTS; }
  /// Of all its runs.
  [[nodiscard]] std::uint64_t triangles() const {
    return std::uint64_t{blocks} * params.block_slots * material->triangles;
  }
  /// The most that it can make.
  [[nodiscard]] std::uint64_t records() const {
    return material->triangles > 0 ? std::min(triangles(), std::uint64_t{max_record_blocks} * wgsl::BLOCK_SLOTS)
                                   : items();
  }
};

using Batches = std::vector<const Batch*>;

/// The batches of one draw of a chunk's members, which one dispatch serves.
struct MergedBatch {
  const Batch* first = nullptr;
  std::vector<wgsl::DrawParams> params;  ///< By member. Their `first_block` counts from the first of all the batches.
};

/// The workgroups' worth of records that a batch's draw can make of this many blocks.
std::uint32_t record_blocks(const Batch& batch, std::uint32_t blocks);

/// The vectors that the constants of a draw's material take in the heap.
std::uint32_t constant_vectors(const Material& material);

std::vector<MergedBatch> merge_batches(const Batches& batches);

}  // namespace mote
