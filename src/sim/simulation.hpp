#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "compile/program.hpp"
#include "gpu/context.hpp"
#include "sim/pool.hpp"

namespace mote {

/// One emitter's particles in all instances, and the kernels that step them.
struct Simulation {
  Simulation(gpu::Device& device, const Program& program, const Emitter& emitter);

  /// Steps those instances whose rows in `table` say so. `schedule` is sim/schedule.wgsl, which all emitters share.
  void step(gpu::ComputePass& pass, const gpu::Kernel& schedule, WGPUBuffer table) const;

  Pool pool;
  gpu::Buffer tunables;
  std::vector<std::string> columns;

  // Compiled by the owner, who traces their errors back to the user's file.
  gpu::Kernel plan_kernel;
  gpu::Kernel step_kernel;
  gpu::Kernel export_kernel;
};

}  // namespace mote
