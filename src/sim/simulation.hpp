#pragma once

#include <memory>
#include <string>
#include <vector>

#include "gpu/context.hpp"
#include "sim/pool.hpp"

namespace mote {

/// The kernels and numbers that step one emitter.
struct Simulation {
  /// Steps those instances whose rows in `table` say so. `schedule` is sim/schedule.wgsl, which all emitters share.
  void step(gpu::ComputePass& pass, const gpu::Kernel& schedule, WGPUBuffer table, const Pool& pool) const;

  gpu::Buffer tunables;
  std::vector<std::string> columns;

  // Shared with the next version of the effect, where they do not change.
  std::shared_ptr<gpu::Kernel> plan_kernel;
  std::shared_ptr<gpu::Kernel> step_kernel;
  std::shared_ptr<gpu::Kernel> export_kernel;
};

}  // namespace mote
