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
constexpr std::uint64_t array_bytes = 2 * sizeof(wgsl::vec4u) * wgsl::BLOCK_SLOTS;  // In a block, on both sides.
constexpr std::uint64_t mask_bytes = wgsl::MASK_WORDS * sizeof(std::uint32_t);

/// A particle keeps its slot through the step in which it dies. The spare slots let births replace it in that step.
std::uint32_t slots_for(Pool::Requirements requirements) {
  return requirements.capacity +
         std::min(requirements.capacity, std::max({requirements.capacity / 16, 1024U, requirements.max_respawns}));
}

}  // namespace

Pool::Pool(gpu::Device& device, Requirements requirements, std::uint32_t arrays)
    : device_(&device), requirements_(requirements), block_bytes_(arrays * array_bytes) {
  set_geometry(slots_for(requirements), 1, 1);
}

void Pool::set_geometry(std::uint32_t slots, std::uint32_t min_segments, std::uint32_t min_blocks) {
  const std::uint32_t blocks = divide_up(slots, wgsl::BLOCK_SLOTS);
  instance_segments_ = std::max(divide_up(blocks, wgsl::SEGMENT_BLOCKS), min_segments);
  segment_blocks_ = std::max(divide_up(blocks, instance_segments_), min_blocks);
  const std::uint64_t chunk_blocks = std::min(max_chunk_blocks, device_->max_binding_bytes() / block_bytes_);
  chunk_segments_ = static_cast<std::uint32_t>(std::min(chunk_blocks / segment_blocks_, max_chunk_segments));
}

std::optional<Pool> Pool::enlarged_for(Requirements requirements) const {
  const std::uint32_t slots = slots_for(requirements);
  if (slots <= instance_segments_ * segment_blocks_ * wgsl::BLOCK_SLOTS) return std::nullopt;
  Pool larger(*device_, requirements, static_cast<std::uint32_t>(block_bytes_ / array_bytes));
  // Over-allocates, since dragging a slider raises the capacity in every frame. Each old segment fits in a new one.
  larger.set_geometry(slots + std::min(slots / 4, 1U << 24U), instance_segments_, segment_blocks_);
  larger.reserve(reserved_);
  larger.use(instances_);
  return larger;
}

void Pool::set_requirements(Requirements requirements, std::optional<Pool> larger) {
  if (larger) {
    larger->previous_ = std::make_unique<Pool>(std::move(*this));
    *this = std::move(*larger);
  }
  uniforms_are_stale_ |= std::exchange(requirements_, requirements) != requirements;
}

void Pool::copy_from(const Pool& smaller, WGPUCommandEncoder encoder) {
  const auto copy = [&](const gpu::GrowingBuffer& from, std::uint64_t from_index, const gpu::GrowingBuffer& to,
                        std::uint64_t to_index, std::uint64_t count, std::uint64_t element_bytes) {
    if (count == 0) return;
    wgpuCommandEncoderCopyBufferToBuffer(encoder, from.get(), from_index * element_bytes, to.get(),
                                         to_index * element_bytes, count * element_bytes);
  };
  copy(smaller.emissions_, 0, emissions_, 0, smaller.instances_, sizeof(wgsl::Emission));
  for (std::uint64_t old = 0; old < std::uint64_t{smaller.instances_} * smaller.instance_segments_; ++old) {
    const std::uint64_t segment =
        (old / smaller.instance_segments_ * instance_segments_) + (old % smaller.instance_segments_);
    const Chunk& from = smaller.chunks_[old / smaller.chunk_segments_];
    const Chunk& to = chunks_[segment / chunk_segments_];
    const std::uint64_t from_block = (old - from.first_segment) * smaller.segment_blocks_;
    const std::uint64_t to_block = (segment - to.first_segment) * segment_blocks_;
    copy(smaller.segments_, old, segments_, segment, 1, sizeof(wgsl::Segment));
    copy(from.state, from_block, to.state, to_block, smaller.segment_blocks_, block_bytes_);
    copy(from.deaths, from_block, to.deaths, to_block, smaller.segment_blocks_, mask_bytes);
  }
}

std::uint64_t Pool::instance_bytes() const { return block_bytes_ * segment_blocks_ * instance_segments_; }

void Pool::reserve(std::uint32_t instances) {
  if (instances <= reserved_) return;
  // Growing copies everything, so the reservation doubles while instances are small.
  const auto spare = static_cast<std::uint32_t>(std::min<std::uint64_t>(reserved_, max_spare_bytes / instance_bytes()));
  const std::uint32_t target = std::max(instances, reserved_ + spare);
  device_->check_memory_limit(fmt::format("a capacity of {}", requirements_.capacity),
                              (target - reserved_) * instance_bytes());

  const std::uint64_t segments = std::uint64_t{target} * instance_segments_;
  emissions_.grow(*device_, "emitters' counts", std::uint64_t{target} * sizeof(wgsl::Emission));
  segments_.grow(*device_, "segments", segments * sizeof(wgsl::Segment));
  for (std::uint32_t index = 0; index < divide_up(segments, chunk_segments_); ++index) {
    grow_chunk(index, std::min<std::uint64_t>(chunk_segments_, segments - (std::uint64_t{index} * chunk_segments_)));
  }
  reserved_ = target;
}

std::uint64_t Pool::instance_slots() const {
  return std::uint64_t{instance_segments_} * segment_blocks_ * wgsl::BLOCK_SLOTS;
}

void Pool::check_one_chunk(std::uint32_t instances) const {
  if (std::uint64_t{instances} * instance_segments_ <= chunk_segments_) return;
  fail(
      "particles that are sorted, joined or interact must fit in one buffer. On this device that is {} slots "
      "for all instances together, and {} of this capacity would need {}",
      std::uint64_t{chunk_segments_} * segment_blocks_ * wgsl::BLOCK_SLOTS, instances, instances * instance_slots());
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
    chunks_.push_back({.uniform = gpu::Buffer(*device_, "a chunk's shape", sizeof(wgsl::Chunk), gpu::uniform_usage),
                       .first_segment = index * chunk_segments_});
    uniforms_are_stale_ = true;
  }
  Chunk& chunk = chunks_[index];
  const std::uint64_t blocks = segments * segment_blocks_;
  chunk.state.grow(*device_, "particles", blocks * block_bytes_);
  chunk.deaths.grow(*device_, "death bits", blocks * mask_bytes);
  chunk.death_scan.grow(*device_, "scanned death bits", 2 * blocks * mask_bytes);
  chunk.block_list.grow(*device_, "the list of blocks", sizeof(wgsl::IndirectArgs) + (blocks * sizeof(wgsl::Block)),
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

void Pool::flush(gpu::Transfers& transfers, WGPUCommandEncoder encoder) {
  emissions_.flush(encoder);
  segments_.flush(encoder);
  for (Chunk& chunk : chunks_) {
    for (gpu::GrowingBuffer* buffer : {&chunk.state, &chunk.deaths, &chunk.death_scan, &chunk.block_list})
      buffer->flush(encoder);
    const wgsl::Chunk uniform{.first_segment = chunk.first_segment,
                              .segment_blocks = segment_blocks_,
                              .instance_segments = instance_segments_,
                              .capacity = requirements_.capacity,
                              .max_slots = slots_for(requirements_)};
    if (uniforms_are_stale_) transfers.upload(encoder, chunk.uniform.get(), gpu::bytes_of(uniform));
  }
  uniforms_are_stale_ = false;
  if (previous_) {
    previous_->flush(transfers, encoder);
    copy_from(*previous_, encoder);
    previous_.reset();
  }
}

std::uint64_t Pool::bytes() const {
  std::uint64_t total = emissions_.size() + segments_.size();
  for (const Chunk& chunk : chunks_)
    total += chunk.state.size() + chunk.deaths.size() + chunk.death_scan.size() + chunk.block_list.size();
  return total;
}

}  // namespace mote
