// The memory that holds one emitter's particles, for all instances of its effect.
//
// An instance owns a row of equal segments, and the segments of all instances are dealt, in order, into chunks that
// each fit one binding and one dispatch. So a thousand small instances share a chunk, and one huge instance spans many.
#pragma once

#include <cstdint>
#include <vector>

#include "gpu/buffer.hpp"

namespace mote {

class Pool {
public:
  struct Chunk {
    gpu::Buffer shape;  ///< A wgsl::Chunk.
    gpu::GrowingBuffer state;
    gpu::GrowingBuffer deaths;
    gpu::GrowingBuffer gaps;
    gpu::GrowingBuffer list;
    std::uint32_t first_segment = 0;
    std::uint32_t segments = 0;  ///< In use.
  };

  Pool(gpu::Device& device, std::uint32_t capacity, std::uint32_t turnover, std::uint32_t arrays);

  /// Makes room for this many instances. If it fails, those that there are carry on.
  void reserve(std::uint32_t instances);

  /// Frees the chunks that this many instances do not reach.
  void release_beyond(std::uint32_t instances);

  /// Starts to use room that was reserved.
  void use(std::uint32_t instances);

  /// Call before recording anything that uses the buffers.
  void settle(WGPUCommandEncoder encoder);

  [[nodiscard]] std::span<const Chunk> chunks() const { return std::span(chunks_).first(chunks_in_use_); }
  [[nodiscard]] const gpu::GrowingBuffer& emissions() const { return emissions_; }
  [[nodiscard]] const gpu::GrowingBuffer& segments() const { return segments_; }
  [[nodiscard]] std::uint32_t instances() const { return instances_; }
  [[nodiscard]] std::uint32_t instance_segments() const { return instance_segments_; }
  [[nodiscard]] std::uint32_t segment_blocks() const { return segment_blocks_; }
  [[nodiscard]] std::uint64_t bytes() const;

private:
  [[nodiscard]] std::uint64_t instance_bytes() const;
  void grow_chunk(std::uint32_t index, std::uint64_t segments);

  gpu::Device& device_;
  std::uint32_t capacity_;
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
};

}  // namespace mote
