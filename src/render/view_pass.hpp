#pragma once

#include "gpu/context.hpp"
#include "mote/view.hpp"
#include "render/batch.hpp"
#include "render/view_resources.hpp"

namespace mote {

/// What every part of the renderer needs while one view is being prepared.
struct ViewPass {
  gpu::Context& context;
  WGPUCommandEncoder encoder = nullptr;
  const ViewDesc& desc;
  const RenderPipelines& pipelines;
  ViewResources& resources;

  /// The view's uniform, the depth of all that is opaque so far, the texture atlas and the draw counters.
  gpu::Bindings bindings;
  bool has_depth_edges = false;

  /// With those of a batch.
  [[nodiscard]] gpu::Bindings bindings_for(const Batch& batch, const wgsl::DrawParams& params) const;

  [[nodiscard]] gpu::RasterState host_state(gpu::RasterState::Output output) const {
    return {.output = output,
            .color = desc.target.color,
            .depth = desc.target.depth,
            .samples = desc.target.samples,
            .reversed_depth = desc.reversed_depth};
  }
};

/// For a kernel that loops over a batch's blocks. Its dispatch is direct, so this bounds what unused capacity costs.
inline gpu::Workgroups block_workgroups(std::uint32_t blocks) {
  constexpr std::uint32_t min_workgroups = 256;
  constexpr std::uint32_t max_workgroups = 8192;
  return {std::clamp(blocks / 4, std::min(blocks, min_workgroups), max_workgroups)};
}

}  // namespace mote
