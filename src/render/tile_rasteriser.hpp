#pragma once

#include "render/record_builder.hpp"
#include "wgsl/tiles.hpp"

namespace mote {

/// One step of the compute rasterisers' work: something blended over `under`, and written to `layer`.
struct LayerTarget {
  WGPUTextureView layer = nullptr;
  WGPUTextureView under = nullptr;        ///< Optional.
  WGPUTextureView edge_alphas = nullptr;  ///< Optional: for compositing it into a multisampled pass.
  WGPUBuffer sums = nullptr;              ///< Optional: the SplatRasteriser's, which are added.

  [[nodiscard]] wgsl::LayerParams params() const;
  [[nodiscard]] gpu::Bindings bindings() const;
};

/// The compute (software) rasteriser for records: bins them by tile, and blends each tile's in order. See
/// shaders/render/raster/tiles.wgsl.
class TileRasteriser {
public:
  /// A list's entries, sorted by bin. They last until the next `bin`.
  struct Bins {
    gpu::Bindings bindings;
    wgsl::BinParams params;
    bool may_be_per_pixel = false;
  };

  TileRasteriser(gpu::Device& device, gpu::Scratch& scratch);

  /// Only blended records can have crowded tiles split, since only colour and transmittance can be joined afterwards.
  [[nodiscard]] Bins bin(const ViewPass& view, const RecordList& records, bool splits_tiles);

  /// Writes `merged_depth` too, as shaders/render/depth.wgsl describes it.
  void rasterise_opaque(const ViewPass& view, const Bins& bins, const LayerTarget& target,
                        const gpu::Texture& merged_depth) const;

  /// `more` has the surfaces' textures, for one side of a split.
  void rasterise(const ViewPass& view, const Bins& bins, const LayerTarget& target, const gpu::Bindings& more = {},
                 std::uint32_t side = wgsl::ALL_SIDES);

  /// A step that has no records: a kernel that stores each pixel by shaders/render/raster/layer.wgsl.
  void run_per_pixel(const ViewPass& view, gpu::PassLabel label, const gpu::Kernel& kernel, const LayerTarget& target,
                     const gpu::Bindings& more = {}) const;

  /// For the textures that a pass declares and does not use.
  [[nodiscard]] gpu::Bindings placeholders() const;

private:
  gpu::Scratch& scratch_;
  gpu::Texture unread_;
  gpu::Texture unwritten_;
  gpu::Buffer no_sums_;
  gpu::Texture far_layer_;
};

}  // namespace mote
