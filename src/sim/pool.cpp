#include "sim/pool.hpp"

#include <algorithm>
#include <utility>

#include "base/failure.hpp"
#include "base/math.hpp"
#include "wgsl/particles.hpp"

namespace mote {
namespace {

constexpr std::uint64_t max_chunk_blocks = 65535;    // One dispatch.
constexpr std::uint64_t max_chunk_segments = 4096;   // Each segment's workgroup sums over all earlier segments.
constexpr std::uint64_t max_spare_bytes = 64 << 20;  // For instances that are reserved ahead of need.
constexpr std::uint64_t array_bytes = sizeof(wgsl::vec4u) * wgsl::BLOCK_SLOTS;  // In one side of a block.
constexpr std::uint64_t mask_bytes = wgsl::MASK_WORDS * sizeof(std::uint32_t);

}  // namespace

std::uint32_t Capacity::slots() const {
  return is_in_place ? alive : alive + std::min(alive, std::max({alive / 16, 1024U, max_respawns}));
}

PoolGeometry PoolGeometry::for_slots(std::uint32_t slots, PoolGeometry at_least) {
  const std::uint32_t blocks = divide_up(slots, wgsl::BLOCK_SLOTS);
  const std::uint32_t segments = std::max(divide_up(blocks, wgsl::SEGMENT_BLOCKS), at_least.instance_segments);
  return {segments, std::max(divide_up(blocks, segments), at_least.segment_blocks)};
}

std::uint64_t PoolGeometry::slots() const {
  return std::uint64_t{instance_segments} * segment_blocks * wgsl::BLOCK_SLOTS;
}

Pool::Pool(gpu::Device& device, PoolGeometry geometry, std::uint32_t arrays)
    : device_(&device),
      geometry_(geometry),
      block_bytes_(array_bytes * arrays * geometry.sides),
      chunk_segments_(static_cast<std::uint32_t>(
          std::min(std::min(max_chunk_blocks, device.max_binding_bytes() / block_bytes_) / geometry.segment_blocks,
                   max_chunk_segments))) {}

void Pool::copy_row(WGPUCommandEncoder encoder, std::uint32_t row, const Pool& other, std::uint32_t its_row) const {
  const auto copy = [&](const gpu::GrowingBuffer& from, std::uint64_t from_index, const gpu::GrowingBuffer& to,
                        std::uint64_t to_index, std::uint64_t count, std::uint64_t element_bytes) {
    wgpuCommandEncoderCopyBufferToBuffer(encoder, from.get(), from_index * element_bytes, to.get(),
                                         to_index * element_bytes, count * element_bytes);
  };
  copy(other.emissions_, its_row, emissions_, row, 1, sizeof(wgsl::Emission));
  for (std::uint64_t i = 0; i < other.instance_segments(); ++i) {
    const std::uint64_t from_segment = (std::uint64_t{its_row} * other.instance_segments()) + i;
    const std::uint64_t to_segment = (std::uint64_t{row} * instance_segments()) + i;
    const Chunk& from = other.chunks_[from_segment / other.chunk_segments_];
    const Chunk& to = chunks_[to_segment / chunk_segments_];
    const std::uint64_t from_block = (from_segment - from.first_segment) * other.segment_blocks();
    const std::uint64_t to_block = (to_segment - to.first_segment) * segment_blocks();
    copy(other.segments_, from_segment, segments_, to_segment, 1, sizeof(wgsl::Segment));
    if (other.geometry_.sides == geometry_.sides) {
      copy(from.state, from_block, to.state, to_block, other.segment_blocks(), block_bytes_);
    } else {
      for (std::uint32_t block = 0; block < other.segment_blocks(); ++block)
        copy(from.state, from_block + block, to.state, 2 * (to_block + block), 1, other.block_bytes_);
    }
    copy(from.deaths, from_block, to.deaths, to_block, other.segment_blocks(), mask_bytes);
  }
}

void Pool::reserve(std::uint32_t rows, std::string_view what) {
  if (rows <= reserved_) return;
  const std::uint64_t row_bytes = block_bytes_ * segment_blocks() * instance_segments();
  // Growing copies everything, so the reservation doubles while rows are small.
  const auto spare = static_cast<std::uint32_t>(std::min<std::uint64_t>(reserved_, max_spare_bytes / row_bytes));
  const std::uint32_t target = std::max(rows, reserved_ + spare);
  device_->check_memory_limit(what, (target - reserved_) * row_bytes);

  const std::uint64_t segments = std::uint64_t{target} * instance_segments();
  emissions_.grow(*device_, "emitters' counts", std::uint64_t{target} * sizeof(wgsl::Emission));
  segments_.grow(*device_, "segments", segments * sizeof(wgsl::Segment));
  for (std::uint32_t index = 0; index < divide_up(segments, chunk_segments_); ++index) {
    grow_chunk(index, std::min<std::uint64_t>(chunk_segments_, segments - (std::uint64_t{index} * chunk_segments_)));
  }
  reserved_ = target;
}

void Pool::check_one_chunk(std::uint32_t rows) const {
  if (std::uint64_t{rows} * instance_segments() <= chunk_segments_) return;
  fail(
      "particles that are sorted, joined or interact must fit in one buffer. On this device that is {} slots "
      "for all instances together, and {} of this capacity would need {}",
      std::uint64_t{chunk_segments_} * segment_blocks() * wgsl::BLOCK_SLOTS, rows, rows * instance_slots());
}

void Pool::release_unused() {
  chunks_.resize(chunks_in_use_);
  if (chunks_.empty()) {
    emissions_ = {};
    segments_ = {};
  }
  reserved_ = static_cast<std::uint32_t>(
      std::min<std::uint64_t>(reserved_, chunks_.size() * chunk_segments_ / instance_segments()));
}

void Pool::grow_chunk(std::uint32_t index, std::uint64_t segments) {
  if (index == chunks_.size()) {
    const wgsl::Chunk shape{index * chunk_segments_, segment_blocks(), instance_segments()};
    chunks_.push_back({.uniform = gpu::Buffer(*device_, "a chunk's shape", gpu::bytes_of(shape)),
                       .first_segment = shape.first_segment});
  }
  Chunk& chunk = chunks_[index];
  const std::uint64_t blocks = segments * segment_blocks();
  chunk.state.grow(*device_, "particles", blocks * block_bytes_);
  chunk.deaths.grow(*device_, "death bits", blocks * mask_bytes);
  chunk.death_scan.grow(*device_, "scanned death bits", 2 * blocks * mask_bytes);
  chunk.block_list.grow(*device_, "the list of blocks", sizeof(wgsl::IndirectArgs) + (blocks * sizeof(wgsl::Block)),
                        gpu::indirect_usage);
}

void Pool::use(std::uint32_t rows) {
  rows_ = rows;
  const std::uint32_t segments = rows * instance_segments();
  chunks_in_use_ = divide_up(segments, chunk_segments_);
  for (Chunk& chunk : std::span(chunks_).first(chunks_in_use_)) {
    chunk.segments = std::min(chunk_segments_, segments - chunk.first_segment);
  }
}

void Pool::flush(WGPUCommandEncoder encoder) {
  emissions_.flush(encoder);
  segments_.flush(encoder);
  for (Chunk& chunk : chunks_) {
    for (gpu::GrowingBuffer* buffer : {&chunk.state, &chunk.deaths, &chunk.death_scan, &chunk.block_list})
      buffer->flush(encoder);
  }
}

std::uint64_t Pool::bytes() const {
  std::uint64_t total = emissions_.size() + segments_.size();
  for (const Chunk& chunk : chunks_)
    total += chunk.state.size() + chunk.deaths.size() + chunk.death_scan.size() + chunk.block_list.size();
  return total;
}

}  // namespace mote
