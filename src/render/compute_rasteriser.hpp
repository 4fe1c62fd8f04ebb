#pragma once

#include <cstdint>
#include <span>

#include "gpu/context.hpp"
#include "gpu/scratch.hpp"
#include "render/batch.hpp"

namespace mote {

/// The compute (software) rasteriser: accumulates additive particles in fixed point, and resolves them to one layer.
/// Its buffers are scratch space that all batches and views reuse.
class ComputeRasteriser {
public:
  struct Target {
    WGPUCommandEncoder encoder = nullptr;
    WGPUBuffer view = nullptr;  ///< A wgsl::View.
    WGPUTextureView depth = nullptr;
  };

  explicit ComputeRasteriser(gpu::Context& context);

  /// Allocates all that these batches need, so that no failure can leave the accumulator partly filled.
  void reserve(Size size, std::span<const Batch> batches);

  void add_points(const Target& target, const Batch& batch);

  /// Bins and rasterises the sprites that are narrow or faint, and writes the others to `wide_list` for the hardware.
  void add_sprites(const Target& target, const Batch& batch, const gpu::Buffer& wide_list);

  /// Converts the accumulator into `layer`, and clears it.
  void resolve(WGPUCommandEncoder encoder, WGPUTextureView layer, Size size);

private:
  [[nodiscard]] gpu::Bindings bindings_for(const Target& target, const Batch& batch) const;

  gpu::Context& context_;
  gpu::Kernel allocate_bins_;
  gpu::Kernel scatter_;
  gpu::Kernel list_wide_;
  gpu::Kernel resolve_;

  std::uint32_t bin_count_ = 0;
  gpu::Buffer accumulator_;  ///< All zeros after a resolve.
  gpu::Scratch scratch_;
};

}  // namespace mote
