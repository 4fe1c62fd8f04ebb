#pragma once

#include <cstdint>
#include <span>

#include "draw/batch.hpp"
#include "gpu/context.hpp"

namespace mote {

/// The compute rasteriser: sums particles' light into one layer. Its buffers are scratch space that every batch and
/// every view uses in turn.
class Rasteriser {
public:
  struct Target {
    WGPUCommandEncoder encoder = nullptr;
    WGPUBuffer view = nullptr;  ///< A wgsl::View.
    WGPUTextureView depth = nullptr;
  };

  explicit Rasteriser(gpu::Context& context);

  /// Makes all the room that these will need, so that nothing fails with light half summed.
  void reserve(Size size, std::span<const Batch> batches);

  void add_points(const Target& target, const Batch& batch);

  /// Adds the sprites that are narrow or faint enough for the view, and writes the others to `wide_list`.
  void add_sprites(const Target& target, const Batch& batch, const gpu::Buffer& wide_list);

  /// Moves all that was added into `layer`.
  void resolve(WGPUCommandEncoder encoder, const gpu::Texture& layer);

private:
  gpu::Context& context_;
  gpu::Kernel allot_;
  gpu::Kernel sort_;
  gpu::Kernel list_wide_;
  gpu::Kernel resolve_;

  std::uint32_t bins_ = 0;
  gpu::Buffer sums_;
  gpu::Buffer class_counts_;
  gpu::Buffer class_starts_;
  gpu::Buffer totals_;
  gpu::Buffer wide_bins_;
  gpu::Buffer runs_;
  gpu::Buffer tickets_;
  gpu::Buffer unsorted_;
  gpu::Buffer sorted_;
  gpu::Buffer wide_marks_;
};

}  // namespace mote
