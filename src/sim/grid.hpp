#pragma once

#include "gpu/sorter.hpp"
#include "wgsl/crowd.hpp"

namespace mote {

/// A crowd's particles in order of their cells. See shaders/grid/cells.wgsl.
class Grid {
public:
  /// What it is built from.
  struct Source {
    WGPUBuffer shape = nullptr;  ///< A wgsl::Crowd.
    WGPUBuffer list = nullptr;
    WGPUBuffer roll = nullptr;
    WGPUBuffer emissions = nullptr;
  };

  struct Kernels {
    std::shared_ptr<gpu::Kernel> keys;
    gpu::Sorter::Kernels sort;
    std::shared_ptr<gpu::Kernel> gather;
  };

  void reserve(gpu::Device& device, const wgsl::Crowd& shape);

  /// `launch` holds the indirect arguments for a workgroup a listed block. If it has none, `orders` must be zeros.
  void build(gpu::ComputePass& pass, const Kernels& kernels, const Source& source, WGPUBuffer launch) const;

  gpu::Buffer cells;
  gpu::Buffer orders;  ///< A wgsl::GridOrders.

private:
  gpu::Buffer pairs_;
  gpu::Sorter sorter_;
};

}  // namespace mote
