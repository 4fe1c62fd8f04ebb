#pragma once

#include <deque>
#include <span>
#include <vector>

#include "gpu/view_outputs.hpp"
#include "render/draw_queues.hpp"
#include "render/layer_blur.hpp"
#include "render/lighting.hpp"
#include "render/liquid.hpp"
#include "render/scene_depth.hpp"
#include "render/splat_rasteriser.hpp"
#include "render/tile_rasteriser.hpp"

namespace mote {

struct PreparedView {
  std::vector<gpu::DrawCall> draws;  ///< For the host's pass. Valid until `submitted`.
  bool filled_target = false;
  std::optional<Viewport> viewport;
  Size target_size;
  const ViewResources* resources = nullptr;
  gpu::ViewOutputs outputs;

  void record(WGPURenderPassEncoder pass) const;
};

/// What lasts from view to view. Its scratch space serves each in turn.
struct RendererState {
  RendererState(gpu::Context& context, TextureAtlas& shared_atlas);

  TextureAtlas& atlas;
  SceneDepth scene_depth;
  gpu::Buffer counters;  ///< A wgsl::DrawCounters.

  gpu::Scratch scratch;
  RecordStorage records;
  RecordBuilder builder;
  TileRasteriser tiles;
  /// The list of transparent triangles has storage of its own, since the records' is drawn on both sides of it.
  struct {
    gpu::Scratch scratch;
    RecordStorage records;
  } triangles;
  SplatRasteriser splats{scratch};
  LayerBlur blur;
  LiquidRenderer liquids;
  ViewLighting lighting;
  std::array<gpu::Texture, 2> partial_layers;
  std::array<gpu::Texture, 2> partial_depths;
  gpu::Texture sharp_layer;
  gpu::Texture layer_motion;
  gpu::Texture prepass_depth;
  gpu::Texture opaque_color;
  gpu::Texture surface_depth;
  gpu::BorrowedViews borrowed;

  gpu::ViewProbe storage_probe;
  gpu::ViewProbe color_probe;
  gpu::Buffer no_corner;  ///< A wgsl::ViewportCorner of zeros.

  /// The bindings of shaders/render/refraction.wgsl, for a view that has none.
  [[nodiscard]] gpu::Bindings no_refraction() const;
};

/// Draws all of an engine's particles. docs/architecture.md describes how.
class Renderer {
public:
  Renderer(gpu::Context& context, TextureAtlas& atlas, bool avoids_idle_workgroups)
      : context_(context), avoids_idle_workgroups_(avoids_idle_workgroups), state_(context, atlas) {}

  /// Records the compute work and any prepasses. It reorders the batches.
  PreparedView prepare(WGPUCommandEncoder encoder, const ViewDesc& given, std::span<Batch> batches);

  /// Fails, naming the field, unless the view's textures can be used as it says.
  void check_textures(const ViewDesc& desc);

  /// The counters since the last call.
  Pending<DrawStats> read_stats(WGPUCommandEncoder encoder);

  TextureAtlas& atlas() { return state_.atlas; }
  PipelineFactory& pipelines() { return pipelines_; }
  SceneDepth& scene_depth() { return state_.scene_depth; }
  void submitted() { views_in_use_ = 0; }

  /// If this is the latest view, the next one reuses its resources.
  void release(const PreparedView& view) {
    if (views_in_use_ > 0 && view.resources == &view_resources_[views_in_use_ - 1]) --views_in_use_;
  }

private:
  ViewResources& next_view_resources();
  /// Those of the newest effect, specialised to the view if they are ready. `flags` gets what they have.
  const RenderPipelines& pipelines_for(const ViewDesc& desc, std::span<const Batch> batches, std::uint32_t& flags);

  gpu::Context& context_;
  bool avoids_idle_workgroups_;
  RendererState state_;
  PipelineFactory pipelines_;
  RenderPipelines no_pipelines_;
  std::deque<ViewResources> view_resources_;
  std::size_t views_in_use_ = 0;
};

}  // namespace mote
