#pragma once

#include <cstdint>

#include "sim/pool.hpp"
#include "wgsl/particles.hpp"

namespace mote {

/// Where a triggered emitter finds the events of a step, and the counts that put them in order. Nothing in it lasts
/// from one step to the next.
class EventQueue {
public:
  struct Requirements {
    std::uint32_t births_per_event = 1;
    std::uint32_t events_per_parent = 1;  ///< In one step.
    std::uint32_t record_vectors = 1;
  };

  /// If it fails, there is as much room as before.
  void reserve(gpu::Device& device, Requirements requirements, const Pool& parent, const Pool& child,
               std::uint32_t instances);

  /// Call before each step, outside any pass.
  void clear(WGPUCommandEncoder encoder) const;

  gpu::Buffer routing;  ///< A wgsl::EventRouting.
  gpu::Buffer block_events;
  gpu::Buffer segment_events;
  gpu::Buffer records;

private:
  wgsl::EventRouting shape_;
};

}  // namespace mote
