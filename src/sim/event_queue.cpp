#include "sim/event_queue.hpp"

#include <algorithm>
#include <bit>

namespace mote {
namespace {

/// Small buffers double, so that spawning instance after instance does not replace them each time.
void grow(gpu::Device& device, gpu::Buffer& buffer, std::string_view name, std::uint64_t size) {
  constexpr std::uint64_t small = 16 << 20;
  if (size > buffer.size())
    buffer = gpu::Buffer(device, name, size < small ? std::bit_ceil(size) : size, gpu::storage_usage);
}

}  // namespace

void EventQueue::reserve(gpu::Device& device, Requirements requirements, const Pool& parent, const Pool& child,
                         std::uint32_t instances) {
  const std::uint64_t events =
      std::min({divide_up(child.instance_slots(), requirements.births_per_event),
                parent.instance_slots() * requirements.events_per_parent, std::uint64_t{wgsl::MAX_EVENTS_PER_STEP}});
  const std::uint64_t segments = std::uint64_t{instances} * parent.instance_segments();
  grow(device, records, "a step's events", instances * events * requirements.record_vectors * sizeof(wgsl::vec4u));
  grow(device, segment_events, "segments' events", segments * sizeof(wgsl::u32));
  grow(device, block_events, "blocks' events", segments * parent.segment_blocks() * sizeof(wgsl::u32));

  const wgsl::EventRouting shape{parent.segment_blocks(), parent.instance_segments(),
                                 static_cast<std::uint32_t>(events)};
  if (std::ranges::equal(gpu::bytes_of(shape), gpu::bytes_of(shape_))) return;
  routing = gpu::Buffer(device, "the route of events", gpu::bytes_of(shape));
  shape_ = shape;
}

void EventQueue::clear(WGPUCommandEncoder encoder) const {
  if (segment_events.size() > 0) wgpuCommandEncoderClearBuffer(encoder, segment_events.get(), 0, segment_events.size());
}

}  // namespace mote
