#include "sim/event_queue.hpp"

#include <algorithm>
#include <bit>

namespace mote {
namespace {

/// Small buffers grow in powers of two, so that spawning many instances does not reallocate each time.
void grow(gpu::Device& device, gpu::Buffer& buffer, std::string_view name, std::uint64_t size) {
  constexpr std::uint64_t max_doubling_bytes = 16 << 20;
  if (size > buffer.size())
    buffer = gpu::Buffer(device, name, size < max_doubling_bytes ? std::bit_ceil(size) : size, gpu::storage_usage);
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

  const wgsl::EventRouting new_routing{parent.segment_blocks(), parent.instance_segments(),
                                       static_cast<std::uint32_t>(events)};
  if (std::ranges::equal(gpu::bytes_of(new_routing), gpu::bytes_of(uploaded_routing_))) return;
  routing = gpu::Buffer(device, "the route of events", gpu::bytes_of(new_routing));
  uploaded_routing_ = new_routing;
}

void EventQueue::clear(WGPUCommandEncoder encoder) const {
  if (segment_events.size() > 0) wgpuCommandEncoderClearBuffer(encoder, segment_events.get(), 0, segment_events.size());
}

}  // namespace mote
