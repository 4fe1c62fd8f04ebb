#pragma once

#include "render/record_builder.hpp"

namespace mote {

/// Sums additive light in fixed point, in any order: points straight from their particles, and small sprites from their
/// records. See shaders/render/splat/.
class SplatRasteriser {
public:
  /// For sprites.
  struct Shaders {
    const gpu::Kernel* plan_jobs = nullptr;
    const gpu::Kernel* scatter = nullptr;
    const gpu::Kernel* sprites = nullptr;
  };

  /// Few effects need them, so they are compiled on the first call.
  static Shaders shaders_for(gpu::Context& context, const RenderPipelines& pipelines);

  explicit SplatRasteriser(gpu::Scratch& scratch) : scratch_(scratch) {}

  /// Whether one binding holds the sums of a view of this size.
  static bool fits(const gpu::Device& device, Size size, bool has_blurred_points = false);

  void add_points(const ViewPass& view, const Batches& batches);

  /// Whether these additive batches are large enough to gain by splats, and its shaders are ready.
  bool is_suited_to(const ViewPass& view, const Batches& batches);

  /// The splats of the list that was built last.
  void add_sprites(const ViewPass& view, const RecordList& records);

  /// The sums, or null if nothing was added since the last call. The caller must resolve them, which clears them.
  [[nodiscard]] WGPUBuffer take_sums();

  /// Clears what a view that failed has left.
  void discard(WGPUCommandEncoder encoder);

private:
  gpu::Bindings accumulator_for(const ViewPass& view, bool has_blurred_points = false);
  void add_blurred_points(const ViewPass& view, const Batches& batches);

  gpu::Scratch& scratch_;
  Shaders shaders_;
  gpu::Buffer accumulator_;
  gpu::Buffer point_counts_;  ///< Zeros between draws.
  bool has_sums_ = false;
};

}  // namespace mote
