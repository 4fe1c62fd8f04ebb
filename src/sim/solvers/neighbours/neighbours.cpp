#include "sim/solvers/neighbours/neighbours.hpp"

#include "sim/spatial_hash.hpp"
#include "sim/work.hpp"
#include "wgsl/bindings.hpp"

namespace mote {
namespace {

class NeighbourSearch : public Solver {
public:
  explicit NeighbourSearch(const SolverDesc& desc) : hash_(desc.shaders, "sim/solvers/neighbours/keys.wgsl") {}

  void reserve(gpu::Device& device, gpu::Scratch& scratch, const wgsl::ActiveListLayout& layout) const override {
    SpatialHash::reserve(device, scratch, layout);
  }

  void solve(const SolverStep& step) const override {
    hash_.build(step.pass, step.scratch, step.bindings.with(step.scratch.bindings()), step.block_list);
    step.bindings = step.bindings.with({{bind::spatial_hash, step.scratch[bind::spatial_hash]}});
  }

  [[nodiscard]] double work(double slots) const override { return work_of(16, 40 * slots); }

private:
  SpatialHash hash_;
};

}  // namespace

std::unique_ptr<Solver> make_neighbour_search(const SolverDesc& desc) {
  return std::make_unique<NeighbourSearch>(desc);
}

}  // namespace mote
