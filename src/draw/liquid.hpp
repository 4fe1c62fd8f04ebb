#pragma once

#include "draw/batch.hpp"
#include "draw/easel.hpp"
#include "mote/engine.hpp"

namespace mote {

/// Draws a batch as the surface of a liquid. See shaders/liquid/splat.wgsl.
class LiquidPainter {
public:
  explicit LiquidPainter(gpu::Context& context) : context_(context) {}

  /// Records all that comes before the host's pass, and returns the draw for that.
  gpu::DrawCall prepare(WGPUCommandEncoder encoder, const ViewDesc& desc, const Batch& batch, Easel& easel,
                        WGPUTextureView scene_depth, const gpu::RasterState& state);

private:
  gpu::Context& context_;
  gpu::Texture depth_;
  gpu::Texture half_smoothed_;
};

}  // namespace mote
