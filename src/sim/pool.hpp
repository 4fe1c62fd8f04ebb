// The GPU storage of particles, in rows of equal size: one for each instance of each emitter that uses the pool.
//
// A row is consecutive segments. The segments of all rows are grouped, in order, into chunks that each fit one binding
// and one dispatch. So a thousand small instances share a chunk, and one huge instance spans many.
#pragma once

#include <cstdint>
#include <vector>

#include "gpu/context.hpp"

namespace mote {

/// What one instance of an emitter needs. See Emitter.
struct Capacity {
  std::uint32_t alive = 0;
  std::uint32_t max_respawns = 0;
  bool is_in_place = false;  ///< None dies, so it needs no spare slots.

  /// A particle keeps its slot through the step in which it dies. Spare slots let births replace it in that step.
  [[nodiscard]] std::uint32_t slots() const;
};

/// The size of a row.
struct PoolGeometry {
  std::uint32_t instance_segments = 1;
  std::uint32_t segment_blocks = 1;
  std::uint32_t sides = 2;  ///< Of a block.

  bool operator==(const PoolGeometry&) const = default;

  /// The least that has this many slots, and in which each segment of `at_least` fits.
  static PoolGeometry for_slots(std::uint32_t slots, PoolGeometry at_least);

  [[nodiscard]] std::uint64_t slots() const;
};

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

  Pool(gpu::Device& device, PoolGeometry geometry, std::uint32_t arrays);

  /// Allocates for this many rows. On failure the existing ones are unaffected. `what` is for the error.
  void reserve(std::uint32_t rows, std::string_view what);

  /// Fails unless this many rows fit in one chunk.
  void check_one_chunk(std::uint32_t rows) const;

  /// Frees the chunks that are not in use.
  void release_unused();

  /// Sets the number of rows in use, which must have been reserved.
  void use(std::uint32_t rows);

  /// Call before recording anything that uses the buffers.
  void flush(WGPUCommandEncoder encoder);

  /// Both pools must have been flushed, and the other's rows must be no larger, and have no more sides.
  void copy_row(WGPUCommandEncoder encoder, std::uint32_t row, const Pool& other, std::uint32_t its_row) const;

  [[nodiscard]] std::span<const Chunk> chunks() const { return std::span(chunks_).first(chunks_in_use_); }
  [[nodiscard]] std::uint32_t chunk_segments() const { return chunk_segments_; }
  [[nodiscard]] const gpu::GrowingBuffer& emissions() const { return emissions_; }
  [[nodiscard]] const gpu::GrowingBuffer& segments() const { return segments_; }
  [[nodiscard]] std::uint32_t rows() const { return rows_; }
  [[nodiscard]] std::uint32_t reserved_rows() const { return reserved_; }
  [[nodiscard]] PoolGeometry geometry() const { return geometry_; }
  [[nodiscard]] std::uint32_t instance_segments() const { return geometry_.instance_segments; }
  [[nodiscard]] std::uint32_t segment_blocks() const { return geometry_.segment_blocks; }
  [[nodiscard]] std::uint64_t instance_slots() const { return geometry_.slots(); }
  [[nodiscard]] std::uint64_t bytes() const;

private:
  void grow_chunk(std::uint32_t index, std::uint64_t segments);

  gpu::Device* device_;
  PoolGeometry geometry_;
  std::uint64_t block_bytes_;
  std::uint32_t chunk_segments_;
  std::uint32_t reserved_ = 0;
  std::uint32_t rows_ = 0;
  std::size_t chunks_in_use_ = 0;

  gpu::GrowingBuffer emissions_;
  gpu::GrowingBuffer segments_;
  std::vector<Chunk> chunks_;
};

}  // namespace mote
