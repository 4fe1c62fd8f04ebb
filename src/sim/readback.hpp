// Asynchronous GPU readback of a simulation, on the host's request. Nothing in a frame depends on it.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "mote/reports.hpp"
#include "mote/result.hpp"
#include "sim/emitter_group.hpp"

namespace mote {

/// One emitter of one instance.
struct PoolRow {
  const EmitterGroup* group = nullptr;
  std::uint32_t row = 0;
};

Pending<std::vector<EmitterCounts>> read_counts(gpu::Context& context, WGPUCommandEncoder encoder,
                                                std::span<const PoolRow> emitters);

Pending<Particles> read_particles(gpu::Context& context, WGPUCommandEncoder encoder, const Simulation& emitter,
                                  PoolRow source);

}  // namespace mote
