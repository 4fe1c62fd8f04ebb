#pragma once

#include <cstdint>

#include "sim/pool.hpp"
#include "wgsl/particles.hpp"

namespace mote {

/// A sub-emitter's events for one step, and the counts whose prefix sums order them. Nothing in it lasts from one step
/// to the next.
class EventQueue {
public:
  struct Requirements {
    std::uint32_t births_per_event = 1;
    std::uint32_t events_per_parent = 1;  ///< In one step.
    std::uint32_t record_vectors = 1;
  };

  /// On failure the previous capacity is kept.
  void reserve(gpu::Device& device, Requirements requirements, const Pool& parent, const Pool& child,
               std::uint32_t instances);

  /// Call before each step, outside any pass.
  void clear(WGPUCommandEncoder encoder) const;

  gpu::Buffer routing;  ///< A wgsl::EventRouting.
  gpu::Buffer block_events;
  gpu::Buffer segment_events;
  gpu::Buffer records;

private:
  wgsl::EventRouting uploaded_routing_;
};

}  // namespace mote
