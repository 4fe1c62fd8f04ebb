// The interface of a solver. Each is a folder here and in shaders/sim/solvers/, and a line of registry.cpp.
#pragma once

#include <cstdint>
#include <memory>

#include "effect/model.hpp"
#include "gpu/context.hpp"
#include "gpu/scratch.hpp"
#include "gpu/shader_cache.hpp"
#include "wgsl/active_list.hpp"

namespace mote {

/// What a solver is made from.
struct SolverDesc {
  gpu::Device& device;
  gpu::ShaderFactory shaders;
  const Emitter& emitter;
  std::uint32_t steps_per_second = 0;
  const Code& declarations;  ///< For kernels that run the emitter's modules.
};

struct SolverStep {
  gpu::ComputePass& pass;
  const gpu::Scratch& scratch;
  const wgsl::ActiveListLayout& layout;
  WGPUBuffer block_list = nullptr;  ///< Also the indirect arguments for an invocation an item.

  /// The emitter's resources and the active list. What a solver adds is seen by the kernels that follow it.
  gpu::Bindings& bindings;
};

/// Works on the active list in the middle of a step. It holds only kernels and constants, and so is replaced on every
/// reload; its buffers are scratch space, which outlives it.
class Solver {
public:
  Solver() = default;
  Solver(const Solver&) = delete;
  Solver& operator=(const Solver&) = delete;
  virtual ~Solver() = default;

  virtual void reserve(gpu::Device& device, gpu::Scratch& scratch, const wgsl::ActiveListLayout& layout) const = 0;

  /// Called before each step, outside any pass.
  virtual void clear(WGPUCommandEncoder /*encoder*/, const gpu::Scratch& /*scratch*/) const {}

  virtual void solve(const SolverStep& step) const = 0;

  /// The estimated cost of one step with this many slots. See sim/work.hpp.
  [[nodiscard]] virtual double work(double slots) const = 0;
};

/// By the name of its folder.
std::unique_ptr<Solver> make_solver(std::string_view name, const SolverDesc& desc);

/// Fails unless `count` elements fit in one binding and one dispatch.
void check_fits_one_buffer(const gpu::Device& device, std::uint64_t count, std::uint64_t bytes_each);

}  // namespace mote
