#pragma once

#include "mote/view.hpp"
#include "render/batch.hpp"
#include "render/view_resources.hpp"

namespace mote {

/// Screen-space fluid rendering of a batch. See shaders/render/liquid/splat.wgsl.
class LiquidRenderer {
public:
  explicit LiquidRenderer(gpu::Context& context) : context_(context) {}

  /// Records the depth, thickness and smoothing passes, and returns the draw that shades them in the host's pass.
  gpu::DrawCall prepare(WGPUCommandEncoder encoder, const ViewDesc& desc, const Batch& batch, ViewResources& resources,
                        WGPUTextureView scene_depth, const gpu::RasterState& state);

private:
  gpu::Context& context_;
  gpu::Texture depth_;
  gpu::Texture half_smoothed_;
};

}  // namespace mote
