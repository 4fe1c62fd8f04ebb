#pragma once

#include "mote/view.hpp"
#include "render/batch.hpp"
#include "render/view_resources.hpp"

namespace mote {

/// Draws a batch as the surface of a liquid. See shaders/render/liquid/splat.wgsl.
class LiquidRenderer {
public:
  explicit LiquidRenderer(gpu::Context& context) : context_(context) {}

  /// Records all that comes before the host's pass, and returns the draw for that.
  gpu::DrawCall prepare(WGPUCommandEncoder encoder, const ViewDesc& desc, const Batch& batch, ViewResources& resources,
                        WGPUTextureView scene_depth, const gpu::RasterState& state);

private:
  gpu::Context& context_;
  gpu::Texture depth_;
  gpu::Texture half_smoothed_;
};

}  // namespace mote
