// The GPU storage of one emitter's particles, for all instances of its effect.
//
// An instance owns consecutive segments of equal size. The segments of all instances are grouped, in order, into chunks
// that each fit one binding and one dispatch. So a thousand small instances share a chunk, and one huge instance spans
// many.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "gpu/context.hpp"

namespace mote {

class Pool {
public:
  struct Chunk {
    gpu::Buffer uniform;  ///< A wgsl::Chunk.
    gpu::GrowingBuffer state;
    gpu::GrowingBuffer deaths;
    gpu::GrowingBuffer death_scan;
    gpu::GrowingBuffer block_list;
    std::uint32_t first_segment = 0;
    std::uint32_t segments = 0;  ///< In use.
  };

  /// Per instance. See Emitter.
  struct Requirements {
    std::uint32_t capacity = 0;
    std::uint32_t max_respawns = 0;

    bool operator==(const Requirements&) const = default;
  };

  Pool(gpu::Device& device, Requirements requirements, std::uint32_t arrays);

  /// Allocates for this many instances. On failure the existing ones are unaffected.
  void reserve(std::uint32_t instances);

  /// An empty pool to replace this one, if this one is too small.
  [[nodiscard]] std::optional<Pool> enlarged_for(Requirements requirements) const;

  /// Changes the capacity and keeps the particles. `larger` is what `enlarged_for` gave.
  void set_requirements(Requirements requirements, std::optional<Pool> larger);

  /// Fails unless this many instances fit in one chunk.
  void check_one_chunk(std::uint32_t instances) const;

  /// Frees the chunks that this many instances do not need.
  void release_beyond(std::uint32_t instances);

  /// Sets the number of instances in use, which must have been reserved.
  void use(std::uint32_t instances);

  /// Call before recording anything that uses the buffers.
  void flush(gpu::Transfers& transfers, WGPUCommandEncoder encoder);

  [[nodiscard]] std::span<const Chunk> chunks() const { return std::span(chunks_).first(chunks_in_use_); }
  [[nodiscard]] const gpu::GrowingBuffer& emissions() const { return emissions_; }
  [[nodiscard]] const gpu::GrowingBuffer& segments() const { return segments_; }
  [[nodiscard]] std::uint32_t instances() const { return instances_; }
  [[nodiscard]] std::uint32_t instance_segments() const { return instance_segments_; }
  [[nodiscard]] std::uint32_t segment_blocks() const { return segment_blocks_; }
  [[nodiscard]] std::uint64_t instance_slots() const;
  [[nodiscard]] std::uint64_t bytes() const;

private:
  void set_geometry(std::uint32_t slots, std::uint32_t min_segments, std::uint32_t min_blocks);
  void copy_from(const Pool& smaller, WGPUCommandEncoder encoder);
  [[nodiscard]] std::uint64_t instance_bytes() const;
  void grow_chunk(std::uint32_t index, std::uint64_t segments);

  gpu::Device* device_;
  Requirements requirements_;
  std::uint64_t block_bytes_;
  std::uint32_t segment_blocks_ = 0;
  std::uint32_t instance_segments_ = 0;
  std::uint32_t chunk_segments_ = 0;

  std::uint32_t reserved_ = 0;
  std::uint32_t instances_ = 0;
  std::size_t chunks_in_use_ = 0;
  gpu::GrowingBuffer emissions_;
  gpu::GrowingBuffer segments_;
  std::vector<Chunk> chunks_;

  // Pending until `flush`.
  bool uniforms_are_stale_ = false;
  std::unique_ptr<Pool> previous_;
};

}  // namespace mote
