#pragma once

#include "gpu/context.hpp"
#include "mote/view.hpp"
#include "render/batch.hpp"
#include "render/view_resources.hpp"
#include "wgsl/records.hpp"

namespace mote {

/// For a draw in the host's pass.
inline gpu::RasterState host_state(const ViewDesc& desc, gpu::RasterState::Output output) {
  return {.output = output,
          .color = desc.target.color,
          .depth = desc.target.depth,
          .samples = desc.target.samples,
          .reversed_depth = desc.reversed_depth};
}

/// What every part of the renderer needs while one view is being prepared.
struct ViewPass {
  gpu::Context& context;
  WGPUCommandEncoder encoder = nullptr;
  const ViewDesc& desc;  ///< Its `size` is that of any viewport.
  const RenderPipelines& pipelines;
  ViewResources& resources;
  bool avoids_idle_workgroups = false;
  /// FOGGED and BLURRED, as its pipelines have them; and PER_PIXEL if there are local lights or shadows.
  std::uint32_t flags = 0;

  /// The view's uniform, the depth of all that is opaque so far, the texture atlas, the lights and the draw counters.
  gpu::Bindings bindings;
  bool has_depth_edges = false;

  [[nodiscard]] bool is_blurred() const { return (flags & wgsl::BLURRED) != 0; }

  /// With those of a batch.
  [[nodiscard]] gpu::Bindings bindings_for(const Batch& batch, std::span<const wgsl::DrawParams> params) const;
  [[nodiscard]] gpu::Bindings bindings_for(const Batch& batch) const { return bindings_for(batch, {&batch.params, 1}); }

  /// For direct dispatches over a capacity, whose kernels do all the work with any number of workgroups.
  [[nodiscard]] std::uint32_t at_most(std::uint32_t workgroups) const;
  [[nodiscard]] gpu::Workgroups block_workgroups(std::uint32_t blocks) const;

  [[nodiscard]] gpu::RadixSort::Options sort_options(std::uint64_t max_pairs, std::uint32_t bytes = 4) const;
};

}  // namespace mote
