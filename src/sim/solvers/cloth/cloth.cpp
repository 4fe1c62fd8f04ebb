#include "sim/solvers/cloth/cloth.hpp"

#include <array>

#include "compile/grid_topology.hpp"
#include "sim/solvers/cloth/substeps.hpp"
#include "sim/work.hpp"
#include "wgsl/bindings.hpp"
#include "wgsl/cloth.hpp"
#include "wgsl/particles.hpp"

namespace mote {
namespace {

std::shared_ptr<gpu::Kernel> tether_kernel(const SolverDesc& desc, const GridTopology& topology, bool along_rows) {
  Code constants = topology_constants(topology);
  constants.line("const ALONG_ROWS = {};", along_rows);
  return desc.shaders.nested(along_rows ? "rows" : "columns").kernel("sim/solvers/cloth/tether.wgsl", constants);
}

class ClothSolver : public Solver {
public:
  ClothSolver(const SolverDesc& desc, const GridTopology& topology)
      : instance_nodes_(topology.nodes()),
        substeps_(cloth_substeps(desc.emitter, topology, desc.steps_per_second)),
        settings_(desc.device, "cloth settings", gpu::bytes_of(wgsl::ClothSettings{substeps_})),
        begin_(desc.shaders.kernel("sim/solvers/cloth/begin.wgsl", desc.declarations)),
        tether_rows_(tether_kernel(desc, topology, true)),
        tether_columns_(tether_kernel(desc, topology, false)),
        substep_(desc.shaders.kernel("sim/solvers/cloth/substep.wgsl", desc.declarations)) {}

  void reserve(gpu::Device& device, gpu::Scratch& scratch, const wgsl::ActiveListLayout& layout) const override {
    constexpr std::uint64_t node_bytes = wgsl::NODE_PLANES * sizeof(wgsl::vec4u);
    const std::uint64_t nodes = std::uint64_t{layout.instances} * instance_nodes_;
    check_fits_one_buffer(device, nodes, node_bytes);
    scratch.reserve(device, bind::cloth_nodes, nodes * node_bytes);
    scratch.reserve(device, bind::predicted, nodes * sizeof(wgsl::vec4u));
    scratch.reserve(device, bind::next_predicted, nodes * sizeof(wgsl::vec4u));
  }

  /// A node that no particle fills must read as missing.
  void clear(WGPUCommandEncoder encoder, const gpu::Scratch& scratch) const override {
    const gpu::Buffer& predicted = scratch[bind::predicted];
    wgpuCommandEncoderClearBuffer(encoder, predicted.get(), 0, predicted.size());
  }

  void solve(const SolverStep& step) const override {
    const gpu::Buffer& first = step.scratch[bind::predicted];
    const gpu::Buffer& second = step.scratch[bind::next_predicted];
    const gpu::Bindings bindings =
        step.bindings.with(step.scratch.bindings()).with({{bind::cloth_settings, settings_}, {bind::row_pins, second}});
    const gpu::Workgroups all_nodes{divide_up(step.layout.instances * instance_nodes_, wgsl::BLOCK_SLOTS)};
    step.pass.run_indirect(*begin_, bindings, step.block_list);
    step.pass.run(*tether_rows_, bindings, all_nodes);
    step.pass.run(*tether_columns_, bindings, all_nodes);
    const std::array ping_pong{bindings, bindings.with({{bind::predicted, second}, {bind::next_predicted, first}})};
    for (std::uint32_t n = 0; n < substeps_; ++n) step.pass.run(*substep_, ping_pong.at(n % 2), all_nodes);
  }

  [[nodiscard]] double work(double slots) const override { return substeps_ * work_of(1, 2 * slots); }

private:
  std::uint32_t instance_nodes_;
  std::uint32_t substeps_;
  gpu::Buffer settings_;
  std::shared_ptr<gpu::Kernel> begin_;
  std::shared_ptr<gpu::Kernel> tether_rows_;
  std::shared_ptr<gpu::Kernel> tether_columns_;
  std::shared_ptr<gpu::Kernel> substep_;
};

}  // namespace

std::unique_ptr<Solver> make_cloth_solver(const SolverDesc& desc) {
  if (!desc.emitter.topology) fail(desc.emitter.where, "cloth needs a grid");
  return std::make_unique<ClothSolver>(desc, *desc.emitter.topology);
}

}  // namespace mote
