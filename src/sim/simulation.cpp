#include "sim/simulation.hpp"

namespace mote {

Simulation::Simulation(gpu::Device& device, const Program& program, const Emitter& emitter)
    : pool(device, emitter.capacity, emitter.turnover, program.arrays),
      tunables(device, "an emitter's numbers", std::as_bytes(std::span(program.tunables))),
      columns(program.columns) {}

void Simulation::step(gpu::ComputePass& pass, const gpu::Kernel& schedule, WGPUBuffer table) const {
  pass.run(plan_kernel, {table, tunables, pool.chunks()[0].shape, pool.emissions(), pool.segments()},
           {pool.instances()});
  for (const Pool::Chunk& chunk : pool.chunks()) {
    pass.run(schedule, {chunk.shape, pool.segments(), chunk.deaths, chunk.gaps, chunk.list}, {chunk.segments});
    pass.run_indirect(
        step_kernel,
        {table, tunables, chunk.list, chunk.gaps, chunk.state, chunk.deaths, pool.segments(), pool.emissions()},
        chunk.list.get());
  }
}

}  // namespace mote
