#include "sim/simulation.hpp"

namespace mote {

void Simulation::step(gpu::ComputePass& pass, const gpu::Kernel& schedule, WGPUBuffer table, const Pool& pool) const {
  pass.run(*plan_kernel, {table, tunables, pool.chunks()[0].shape, pool.emissions(), pool.segments()},
           {pool.instances()});
  for (const Pool::Chunk& chunk : pool.chunks()) {
    pass.run(schedule, {chunk.shape, pool.segments(), chunk.deaths, chunk.gaps, chunk.list, pool.emissions()},
             {chunk.segments});
    pass.run_indirect(
        *step_kernel,
        {table, tunables, chunk.list, chunk.gaps, chunk.state, chunk.deaths, pool.segments(), pool.emissions()},
        chunk.list.get());
  }
}

}  // namespace mote
