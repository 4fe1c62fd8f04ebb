#pragma once

#include <cstdint>
#include <span>

#include "gpu/context.hpp"
#include "gpu/scratch.hpp"
#include "render/batch.hpp"

namespace mote {

/// The compute rasteriser: sums particles' light into one layer. Its buffers are scratch space that every batch and
/// every view uses in turn.
class ComputeRasteriser {
public:
  struct Target {
    WGPUCommandEncoder encoder = nullptr;
    WGPUBuffer view = nullptr;  ///< A wgsl::View.
    WGPUTextureView depth = nullptr;
  };

  explicit ComputeRasteriser(gpu::Context& context);

  /// Makes all the room that these will need, so that nothing fails with light half summed.
  void reserve(Size size, std::span<const Batch> batches);

  void add_points(const Target& target, const Batch& batch);

  /// Adds the sprites that are narrow or faint enough for the view, and writes the others to `wide_list`.
  void add_sprites(const Target& target, const Batch& batch, const gpu::Buffer& wide_list);

  /// Moves all that was added into `layer`.
  void resolve(WGPUCommandEncoder encoder, WGPUTextureView layer, Size size);

private:
  [[nodiscard]] gpu::Bindings bindings_for(const Target& target, const Batch& batch) const;

  gpu::Context& context_;
  gpu::Kernel allocate_bins_;
  gpu::Kernel scatter_;
  gpu::Kernel list_wide_;
  gpu::Kernel resolve_;

  std::uint32_t bins_ = 0;
  gpu::Buffer sums_;  ///< Zeros between one resolve and the next add.
  gpu::Scratch scratch_;
};

}  // namespace mote
