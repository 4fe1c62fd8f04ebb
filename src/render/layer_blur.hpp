#pragma once

#include <array>

#include "render/tile_rasteriser.hpp"

namespace mote {

/// Depth of field and motion blur of a finished layer, for what cannot be blurred record by record: all that is opaque,
/// and surfaces. See shaders/render/lens/.
class LayerBlur {
public:
  /// All that it needs of a view, which it can outlast.
  struct ViewInputs {
    ViewInputs(const ViewPass& view, const TileRasteriser& tiles);

    gpu::Context* context;
    RenderPipelines::BlurKernels kernels;
    Size size;
    Lens lens;
    gpu::Bindings bindings;
  };

  struct Source {
    WGPUTextureView layer = nullptr;   ///< Without one, only the depth is blurred.
    WGPUTextureView motion = nullptr;  ///< Without it, only the camera moves.
    bool has_own_depth = false;        ///< It is in `motion`.
    bool is_transparent = false;       ///< The view's depth hides it.
    bool softens_depth = false;
    WGPUTextureView background_depth = nullptr;  ///< Optional, for that: the depth without the layer.
  };

  explicit LayerBlur(gpu::Device& device);

  void run(WGPUCommandEncoder encoder, const ViewInputs& view, const Source& source, const LayerTarget& target);

  /// Spreads a texture of shaders/render/shading/split.wgsl as far as blur can.
  void dilate(WGPUCommandEncoder encoder, const ViewInputs& view, WGPUTextureView surfaces, WGPUTextureView target);

  /// The view's depth, with soft edges at blurred outlines, from the last run that asked for it.
  [[nodiscard]] WGPUTextureView soft_depth() const { return stages_[1].depth.view(); }

private:
  /// What a blur reads, and the depth that it writes.
  struct PassTextures {
    gpu::Texture pixels;
    gpu::Texture tiles;
    gpu::Texture depth;
  };

  std::array<PassTextures, 2> stages_;  ///< Motion blur, and then depth of field.
  gpu::Texture cells_;
  gpu::Texture surface_tiles_;
  gpu::Texture no_layer_;
  gpu::Texture no_depth_;
};

}  // namespace mote
