#pragma once

#include <map>
#include <string>

#include "compile/crowd.hpp"
#include "sim/grid.hpp"
#include "sim/pool.hpp"

namespace mote {

/// Takes the survivors of an emitter through a step in which they feel each other. Its buffers are scratch space:
/// nothing in them lasts from one step to the next.
class Crowd {
public:
  /// As `crowd_kernels` names them.
  using Kernels = std::map<std::string, std::shared_ptr<gpu::Kernel>>;

  /// What one step goes by. The pool has a single chunk.
  struct Step {
    const Kernels& kernels;
    const CrowdNeeds& needs;
    const Pool& pool;
    WGPUBuffer table = nullptr;
    WGPUBuffer tunables = nullptr;
    WGPUTextureView assets = nullptr;
    WGPUBuffer seen_scene = nullptr;
    WGPUTextureView scene_depth = nullptr;
  };

  /// If it fails, there is as much room as before.
  void reserve(gpu::Device& device, const CrowdNeeds& needs, const Pool& pool, std::uint32_t instances);

  /// Call before each step, outside any pass.
  void clear(WGPUCommandEncoder encoder) const;

  /// Call once the step is scheduled.
  void carry(gpu::ComputePass& pass, const Step& step) const;

private:
  /// The bindings of shaders/crowd/common.wgsl, and then a kernel's own.
  [[nodiscard]] std::vector<gpu::Resource> common(const Step& step, const Grid& grid, gpu::Resources own) const;
  void build(gpu::ComputePass& pass, const Step& step, const Grid& grid, const char* keys, WGPUBuffer launch) const;
  void solve_cloth(gpu::ComputePass& pass, const Step& step) const;
  void solve_fluid(gpu::ComputePass& pass, const Step& step) const;

  wgsl::Crowd shape_;
  gpu::Buffer uniform_;
  gpu::Buffer roll_;
  Grid neighbours_;

  gpu::Buffer nodes_;
  std::array<gpu::Buffer, 2> places_;

  Grid fluid_grid_;
  gpu::Buffer rounds_;
  gpu::Buffer drops_;
  gpu::Buffer lists_;
  gpu::Buffer pressed_;
};

}  // namespace mote
