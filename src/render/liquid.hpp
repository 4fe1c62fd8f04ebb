#pragma once

#include "render/tile_rasteriser.hpp"

namespace mote {

/// Screen-space fluid rendering of a batch. See shaders/render/liquid/sphere.wgsl. Both ways record the depth,
/// thickness and smoothing passes, and return the textures that its shading reads.
class LiquidRenderer {
public:
  gpu::Bindings prepare_by_hardware(const ViewPass& view, const Batch& batch);
  gpu::Bindings prepare_by_compute(const ViewPass& view, const Batch& batch, const Bins& spheres,
                                   const gpu::Bindings& motion);

private:
  struct Targets {
    explicit Targets(const ViewPass& view);

    const gpu::Texture& surface;
    const gpu::Texture& thickness;
  };

  gpu::Bindings smooth(const ViewPass& view, const Batch& batch, const Targets& targets);

  gpu::Texture depth_;
  gpu::Texture half_smoothed_;
};

}  // namespace mote
