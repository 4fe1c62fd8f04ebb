#pragma once

#include <map>
#include <string>

#include "compile/program.hpp"
#include "sim/pool.hpp"
#include "sim/solvers/solver.hpp"

namespace mote {

/// Steps the survivors of an emitter whose particles interact: gathers them into the active list, runs its solvers on
/// that, and stores the result.
class Interactions {
public:
  /// Scratch space: nothing in it lasts from one step to the next.
  struct Buffers {
    wgsl::ActiveListLayout layout;
    gpu::Buffer layout_uniform;
    gpu::Buffer active_list;
    std::map<std::string, gpu::Scratch> of_solver;
  };

  Interactions(gpu::Device& device, const gpu::ShaderFactory& shaders, const Effect& effect, const Emitter& emitter,
               const Program& program);

  /// On failure the previous capacity is kept.
  void reserve(gpu::Device& device, Buffers& buffers, const Pool& pool, std::uint32_t instances) const;

  /// Call before each step, outside any pass.
  void clear(WGPUCommandEncoder encoder, const Buffers& buffers) const;

  /// Call once the step is scheduled. `bindings` are the step kernel's, for the pool's only chunk.
  void step(gpu::ComputePass& pass, const Buffers& buffers, const gpu::Bindings& bindings, WGPUBuffer block_list) const;

  /// See sim/work.hpp.
  [[nodiscard]] double work(double slots) const;

private:
  struct NamedSolver {
    std::string name;
    std::unique_ptr<Solver> solver;
  };

  std::uint32_t planes_;
  std::shared_ptr<gpu::Kernel> gather_;
  std::vector<NamedSolver> solvers_;
  std::shared_ptr<gpu::Kernel> finish_;
};

}  // namespace mote
