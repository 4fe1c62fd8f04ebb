// Asynchronous GPU readback of a simulation, on the host's request. Nothing in a frame depends on it.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "mote/reports.hpp"
#include "mote/result.hpp"
#include "sim/simulation.hpp"

namespace mote {

Pending<std::vector<EmitterCounts>> read_counts(gpu::Context& context, WGPUCommandEncoder encoder,
                                                std::span<const Pool> emitters, std::uint32_t instance);

/// For each instance that has been stepped: whether all of its emitters are idle.
Pending<std::vector<bool>> read_idle_flags(gpu::Context& context, WGPUCommandEncoder encoder,
                                           std::span<const Pool> emitters);

Pending<Particles> read_particles(gpu::Context& context, WGPUCommandEncoder encoder, const Simulation& emitter,
                                  const Pool& pool, WGPUBuffer table, std::uint32_t instance);

}  // namespace mote
