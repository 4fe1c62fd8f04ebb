#include "sim/pool.hpp"

#include <algorithm>

#include "base/failure.hpp"
#include "base/math.hpp"
#include "wgsl/particles.hpp"

namespace mote {
namespace {

constexpr std::uint64_t max_chunk_blocks = 65535;    // One dispatch.
constexpr std::uint64_t max_chunk_segments = 4096;   // Each segment's workgroup sums over all those before it.
constexpr std::uint64_t max_spare_bytes = 64 << 20;  // Reserved for instances that have not been asked for.
constexpr std::uint64_t mask_bytes = wgsl::MASK_WORDS * sizeof(std::uint32_t);

/// A particle keeps its slot through the step in which it dies. The extra slots let births replace it in that step.
std::uint32_t slots_for(std::uint32_t capacity, std::uint32_t turnover) {
  return capacity + std::min(capacity, std::max({capacity / 16, 1024U, turnover}));
}

}  // namespace

Pool::Pool(gpu::Device& device, std::uint32_t capacity, std::uint32_t turnover, std::uint32_t arrays)
    : device_(device), capacity_(capacity), block_bytes_(2 * sizeof(wgsl::vec4u) * arrays * wgsl::BLOCK_SLOTS) {
  const std::uint32_t blocks = divide_up(slots_for(capacity, turnover), wgsl::BLOCK_SLOTS);
  instance_segments_ = divide_up(blocks, wgsl::SEGMENT_BLOCKS);
  segment_blocks_ = divide_up(blocks, instance_segments_);
  const std::uint64_t chunk_blocks = std::min(max_chunk_blocks, device.largest_binding() / block_bytes_);
  chunk_segments_ = static_cast<std::uint32_t>(std::min(chunk_blocks / segment_blocks_, max_chunk_segments));
}

std::uint64_t Pool::instance_bytes() const { return block_bytes_ * segment_blocks_ * instance_segments_; }

void Pool::reserve(std::uint32_t instances) {
  if (instances <= reserved_) return;
  // Growing copies everything, so small instances come in doubling batches.
  const auto spare = static_cast<std::uint32_t>(std::min<std::uint64_t>(reserved_, max_spare_bytes / instance_bytes()));
  const std::uint32_t target = std::max(instances, reserved_ + spare);
  device_.check_room(fmt::format("a capacity of {}", capacity_), (target - reserved_) * instance_bytes());

  const std::uint64_t segments = std::uint64_t{target} * instance_segments_;
  emissions_.grow(device_, "emitters' counts", std::uint64_t{target} * sizeof(wgsl::Emission));
  segments_.grow(device_, "segments", segments * sizeof(wgsl::Segment));
  for (std::uint32_t index = 0; index < divide_up(segments, chunk_segments_); ++index) {
    grow_chunk(index, std::min<std::uint64_t>(chunk_segments_, segments - (std::uint64_t{index} * chunk_segments_)));
  }
  reserved_ = target;
}

void Pool::release_beyond(std::uint32_t instances) {
  const std::uint64_t segments = std::uint64_t{std::max(instances, instances_)} * instance_segments_;
  chunks_.resize(std::min<std::size_t>(chunks_.size(), divide_up(segments, chunk_segments_)));
  if (chunks_.empty()) {
    emissions_ = {};
    segments_ = {};
  }
  reserved_ = static_cast<std::uint32_t>(
      std::min<std::uint64_t>(reserved_, chunks_.size() * chunk_segments_ / instance_segments_));
}

void Pool::grow_chunk(std::uint32_t index, std::uint64_t segments) {
  if (index == chunks_.size()) {
    const wgsl::Chunk shape{.first_segment = index * chunk_segments_,
                            .segment_blocks = segment_blocks_,
                            .instance_segments = instance_segments_,
                            .capacity = capacity_};
    chunks_.push_back(
        {.shape = gpu::Buffer(device_, "a chunk's shape", gpu::bytes_of(shape)), .first_segment = shape.first_segment});
  }
  Chunk& chunk = chunks_[index];
  const std::uint64_t blocks = segments * segment_blocks_;
  chunk.state.grow(device_, "particles", blocks * block_bytes_);
  chunk.deaths.grow(device_, "death bits", blocks * mask_bytes);
  chunk.gaps.grow(device_, "scanned death bits", 2 * blocks * mask_bytes);
  chunk.list.grow(device_, "the list of blocks", sizeof(wgsl::Launch) + (blocks * sizeof(wgsl::Block)),
                  gpu::indirect_usage);
}

void Pool::use(std::uint32_t instances) {
  instances_ = instances;
  const std::uint32_t segments = instances * instance_segments_;
  chunks_in_use_ = divide_up(segments, chunk_segments_);
  for (Chunk& chunk : std::span(chunks_).first(chunks_in_use_)) {
    chunk.segments = std::min(chunk_segments_, segments - chunk.first_segment);
  }
}

void Pool::settle(WGPUCommandEncoder encoder) {
  emissions_.settle(encoder);
  segments_.settle(encoder);
  for (Chunk& chunk : chunks_) {
    for (gpu::GrowingBuffer* buffer : {&chunk.state, &chunk.deaths, &chunk.gaps, &chunk.list}) buffer->settle(encoder);
  }
}

std::uint64_t Pool::bytes() const {
  std::uint64_t total = emissions_.size() + segments_.size();
  for (const Chunk& chunk : chunks_)
    total += chunk.state.size() + chunk.deaths.size() + chunk.gaps.size() + chunk.list.size();
  return total;
}

}  // namespace mote
