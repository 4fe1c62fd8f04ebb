#include "sim/solvers/sph/sph.hpp"

#include <algorithm>

#include "sim/spatial_hash.hpp"
#include "sim/work.hpp"
#include "wgsl/bindings.hpp"
#include "wgsl/particles.hpp"
#include "wgsl/sph.hpp"

namespace mote {
namespace {

Code step_constants(std::uint32_t steps_per_second, std::uint32_t rounds) {
  Code code;
  code.line("const STEPS_PER_SECOND = {}.0f;", steps_per_second);
  code.line("const STEP_ROUNDS = {}u;", rounds);
  return code;
}

class SphSolver : public Solver {
public:
  explicit SphSolver(const SolverDesc& desc)
      : rounds_(std::min(divide_up(wgsl::MAX_ROUNDS_PER_SECOND, desc.steps_per_second), wgsl::MAX_ROUNDS_PER_STEP)),
        begin_(desc.shaders.kernel("sim/solvers/sph/begin.wgsl", desc.declarations)),
        choose_step_(
            desc.shaders.kernel("sim/solvers/sph/choose_step.wgsl", step_constants(desc.steps_per_second, rounds_))),
        next_round_(desc.shaders.kernel("sim/solvers/sph/next_round.wgsl")),
        hash_(desc.shaders, "sim/solvers/sph/keys.wgsl"),
        neighbour_list_(desc.shaders.kernel("sim/solvers/sph/neighbour_list.wgsl", desc.declarations)),
        density_(desc.shaders.kernel("sim/solvers/sph/density.wgsl")),
        forces_(desc.shaders.kernel("sim/solvers/sph/forces.wgsl", desc.declarations)) {}

  void reserve(gpu::Device& device, gpu::Scratch& scratch, const wgsl::ActiveListLayout& layout) const override {
    constexpr std::uint64_t list_bytes = wgsl::MAX_NEIGHBOURS * sizeof(wgsl::u32);
    check_fits_one_buffer(device, layout.items, list_bytes);
    SpatialHash::reserve(device, scratch, layout);
    scratch.reserve(device, bind::rounds, sizeof(wgsl::Rounds), gpu::indirect_usage);
    scratch.reserve(device, bind::sph_particles, sizeof(wgsl::vec4u) * wgsl::SPH_PLANES * layout.items);
    scratch.reserve(device, bind::neighbour_lists, list_bytes * layout.items);
    scratch.reserve(device, bind::pressures, sizeof(wgsl::vec4u) * 2 * layout.items);
  }

  /// The GPU chooses the number of rounds. All that it could need are recorded, and the rest get no workgroups.
  void solve(const SolverStep& step) const override {
    gpu::ComputePass& pass = step.pass;
    // Modules run in this kernel, so it has their spatial hash and not the fluid's.
    pass.run_indirect(*begin_, step.bindings, step.block_list);
    const gpu::Bindings bindings = step.bindings.with(step.scratch.bindings());
    pass.run(*choose_step_, bindings, {divide_up(step.layout.instances, wgsl::BLOCK_SLOTS)});
    WGPUBuffer arguments = step.scratch[bind::rounds].get();
    for (std::uint32_t round = 0; round < rounds_; ++round) {
      pass.run(*next_round_, bindings, {});
      hash_.build(pass, step.scratch, bindings, arguments);
      pass.run_indirect(*neighbour_list_, bindings, arguments);
      for (std::uint32_t substep = 0; substep < wgsl::ROUND_SUBSTEPS; ++substep) {
        pass.run_indirect(*density_, bindings, arguments);
        pass.run_indirect(*forces_, bindings, arguments);
      }
    }
  }

  [[nodiscard]] double work(double slots) const override { return rounds_ * work_of(24, 40 * slots); }

private:
  std::uint32_t rounds_;  ///< The maximum in a step.
  std::shared_ptr<gpu::Kernel> begin_;
  std::shared_ptr<gpu::Kernel> choose_step_;
  std::shared_ptr<gpu::Kernel> next_round_;
  SpatialHash hash_;
  std::shared_ptr<gpu::Kernel> neighbour_list_;
  std::shared_ptr<gpu::Kernel> density_;
  std::shared_ptr<gpu::Kernel> forces_;
};

}  // namespace

std::unique_ptr<Solver> make_sph_solver(const SolverDesc& desc) { return std::make_unique<SphSolver>(desc); }

}  // namespace mote
