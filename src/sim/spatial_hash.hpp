#pragma once

#include "gpu/radix_sort.hpp"
#include "wgsl/active_list.hpp"

namespace mote {

/// Builds the spatial hash of shaders/sim/spatial_hash/cells.wgsl from the active list.
class SpatialHash {
public:
  /// `keys_file` imports sim/spatial_hash/keys.wgsl, and defines the size of a cell.
  SpatialHash(const gpu::ShaderFactory& shaders, std::string_view keys_file);

  /// Reserves bind::spatial_hash, bind::hash_args, and what the sort needs.
  static void reserve(gpu::Device& device, gpu::Scratch& scratch, const wgsl::ActiveListLayout& layout);

  /// `bindings` includes the scratch buffers. `arguments` dispatches a workgroup for each listed block; if it
  /// dispatches none, bind::hash_args must be zeros.
  void build(gpu::ComputePass& pass, const gpu::Scratch& scratch, const gpu::Bindings& bindings,
             WGPUBuffer arguments) const;

private:
  std::shared_ptr<gpu::Kernel> keys_;
  gpu::RadixSort sort_;
  std::shared_ptr<gpu::Kernel> fill_;
};

}  // namespace mote
