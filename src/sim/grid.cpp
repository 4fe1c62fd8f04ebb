#include "sim/grid.hpp"

#include <cstddef>

namespace mote {

void Grid::reserve(gpu::Device& device, const wgsl::Crowd& shape) {
  const std::uint64_t vectors = (2ULL * shape.items) + (std::uint64_t{shape.instances} * shape.buckets / 4) + 1;
  cells.reserve(device, "the grid of neighbours", vectors * sizeof(wgsl::vec4u));
  orders.reserve(device, "a grid's orders", sizeof(wgsl::GridOrders), gpu::indirect_usage);
  pairs_.reserve(device, "a grid's keys", shape.items * sizeof(wgsl::vec2u));
  sorter_.reserve(device, shape.items);
}

void Grid::build(gpu::ComputePass& pass, const Kernels& kernels, const Source& source, WGPUBuffer launch) const {
  pass.run_indirect(*kernels.keys, {source.shape, source.list, source.roll, source.emissions, pairs_, orders}, launch);
  sorter_.sort(pass, kernels.sort, orders, pairs_);
  pass.run_indirect(*kernels.gather, {source.shape, orders, pairs_, source.roll, cells}, orders.get(),
                    offsetof(wgsl::GridOrders, gather_workgroups));
}

}  // namespace mote
