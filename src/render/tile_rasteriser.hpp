#pragma once

#include "render/binning.hpp"

namespace mote {

/// One step of the compute rasterisers' work: something blended over `under`, and written to `layer`.
struct LayerTarget {
  WGPUTextureView layer = nullptr;
  WGPUTextureView under = nullptr;        ///< Optional.
  WGPUTextureView edge_alphas = nullptr;  ///< Optional: for compositing it into a multisampled pass.
  WGPUBuffer sums = nullptr;              ///< Optional: the SplatRasteriser's, which are added.
  WGPUTextureView motion = nullptr;       ///< Optional: for blurring it.
  bool keeps_motion = false;              ///< An earlier step has written `motion`.

  [[nodiscard]] wgsl::LayerParams params() const;
  [[nodiscard]] gpu::Bindings bindings() const;
};

/// The compute (software) rasteriser for records: blends each tile's in order. See
/// shaders/render/raster/tiles.wgsl.
class TileRasteriser {
public:
  explicit TileRasteriser(gpu::Device& device);

  /// Writes `merged_depth` too, as shaders/render/depth.wgsl describes it.
  void rasterise_opaque(const ViewPass& view, const Bins& bins, const LayerTarget& target,
                        const gpu::Texture& merged_depth) const;

  /// `more` has the surfaces' textures, for one side of a split.
  void rasterise(const ViewPass& view, const Bins& bins, const LayerTarget& target, const gpu::Bindings& more = {},
                 std::uint32_t side = wgsl::ALL_SIDES);

  /// Runs one of the triangles' kernels on each tile. `more` has what it needs besides a layer.
  void rasterise_triangles(const ViewPass& view, const gpu::Kernel& kernel, const Bins& bins, const LayerTarget& target,
                           const gpu::Bindings& more, std::uint32_t side = wgsl::ALL_SIDES) const;

  /// A step that has no records: a kernel that stores each pixel by shaders/render/raster/layer.wgsl.
  void run_per_pixel(const ViewPass& view, gpu::PassLabel label, const gpu::Kernel& kernel, const LayerTarget& target,
                     const gpu::Bindings& more = {}, std::uint32_t side = wgsl::ALL_SIDES) const;

  /// For the textures that a pass declares and does not use.
  [[nodiscard]] gpu::Bindings placeholders() const;

private:
  gpu::Texture unread_;
  gpu::Texture unwritten_;
  gpu::Texture unwritten_floats_;
  gpu::Buffer no_sums_;
  gpu::Texture far_layer_;
};

}  // namespace mote
