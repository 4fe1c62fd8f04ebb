#include "sim/interactions.hpp"

#include <algorithm>
#include <bit>

#include "wgsl/bindings.hpp"

namespace mote {
namespace {

std::uint32_t active_list_planes(const Emitter& emitter) {
  if (emitter.solver() == nullptr) return wgsl::SOLVER_PLANE;
  return wgsl::HIT_PLANE + (emitter.has_colliders() ? wgsl::HIT_PLANES : 0);
}

}  // namespace

Interactions::Interactions(gpu::Device& device, const gpu::ShaderFactory& shaders, const Effect& effect,
                           const Emitter& emitter, const Program& program)
    : planes_(active_list_planes(emitter)), gather_(shaders.kernel("sim/solvers/gather.wgsl", program.solve)) {
  const auto add = [&](const std::string& name) {
    solvers_.push_back(
        {name, make_solver(name, {device, shaders.nested(name), emitter, effect.steps_per_second, program.solve})});
  };
  if (emitter.queries_neighbours()) add("neighbours");
  if (const SolverInfo* solver = emitter.solver_info()) add(solver->name);
  finish_ = shaders.kernel(fmt::format("sim/solvers/{}/finish.wgsl", solvers_.back().name), program.finish);
}

void Interactions::reserve(gpu::Device& device, Buffers& buffers, const Pool& pool, std::uint32_t instances) const {
  const std::uint64_t items = instances * pool.instance_slots();
  if (items == 0) return;
  // A spatial hash takes less than three planes would.
  check_fits_one_buffer(device, items, std::max(planes_, 3U) * sizeof(wgsl::vec4u));
  const wgsl::ActiveListLayout layout{.items = static_cast<std::uint32_t>(items),
                                      .buckets = static_cast<std::uint32_t>(std::bit_floor(pool.instance_slots())),
                                      .segment_blocks = pool.segment_blocks(),
                                      .instance_segments = pool.instance_segments(),
                                      .instances = instances};
  for (const auto& [name, solver] : solvers_) solver->reserve(device, buffers.of_solver[name], layout);
  buffers.active_list.reserve(device, "the active list", items * planes_ * sizeof(wgsl::vec4u));
  if (std::ranges::equal(gpu::bytes_of(layout), gpu::bytes_of(buffers.layout))) return;
  buffers.layout_uniform = gpu::Buffer(device, "the active list's layout", gpu::bytes_of(layout));
  buffers.layout = layout;
}

void Interactions::clear(WGPUCommandEncoder encoder, const Buffers& buffers) const {
  for (const auto& [name, solver] : solvers_) solver->clear(encoder, buffers.of_solver.at(name));
}

void Interactions::step(gpu::ComputePass& pass, const Buffers& buffers, const gpu::Bindings& bindings,
                        WGPUBuffer block_list) const {
  gpu::Bindings shared =
      bindings.with({{bind::active_layout, buffers.layout_uniform}, {bind::active_list, buffers.active_list}});
  pass.run_indirect(*gather_, shared, block_list);
  for (const auto& [name, solver] : solvers_)
    solver->solve({pass, buffers.of_solver.at(name), buffers.layout, block_list, shared});
  pass.run_indirect(*finish_, shared, block_list);
}

double Interactions::work(double slots) const {
  double work = 0;
  for (const NamedSolver& named : solvers_) work += named.solver->work(slots);
  return work;
}

}  // namespace mote
