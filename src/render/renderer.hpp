#pragma once

#include <deque>
#include <span>
#include <vector>

#include "mote/engine.hpp"
#include "render/compute_rasteriser.hpp"
#include "render/depth_sorter.hpp"
#include "render/liquid.hpp"
#include "render/scene_depth.hpp"

namespace mote {

struct PreparedView {
  std::vector<gpu::DrawCall> draws;  ///< They finish the picture, and stay good until `submitted`.
  bool wrote_layer = false;
};

/// Divides a view's particles between the compute rasteriser and the hardware, and puts their draws in order.
class Renderer {
public:
  explicit Renderer(gpu::Context& context);

  /// Records the compute work. Light that is summed before anything else is drawn goes into `layer`, if that is given;
  /// all other is added by one of the draws.
  PreparedView prepare(WGPUCommandEncoder encoder, const ViewDesc& desc, std::span<const Batch> batches,
                       const gpu::Texture* layer);

  SceneDepth& scene_depth() { return scene_depth_; }
  void submitted() { views_in_use_ = 0; }

  /// The next view takes the resources of the latest, whose draws must have been recorded.
  void reuse_latest_view() { views_in_use_ -= views_in_use_ > 0 ? 1 : 0; }

private:
  /// One view, while it is being prepared.
  struct ViewInProgress {
    WGPUCommandEncoder encoder = nullptr;
    const ViewDesc& desc;
    DrawMode mode = DrawMode::automatic;
    std::uint32_t point_width = 1;
    ViewResources& resources;
    WGPUTextureView depth = nullptr;  ///< Of all that is opaque.
    PreparedView prepared;
  };

  ViewResources& next_view_resources();
  gpu::DrawCall hardware_draw(const ViewInProgress& work, const Batch& batch, const gpu::RasterState& state,
                              const DepthSorter::Ordering& ordering, const gpu::Buffer* wide_list);
  void add_draw(ViewInProgress& work, const Batch& batch, const gpu::Buffer* wide_list = nullptr);
  void add_opaque(ViewInProgress& work, std::span<const Batch> opaque, bool keep_depth);
  void add_light(ViewInProgress& work, std::span<const Batch> additive, const gpu::Texture* layer);

  gpu::Context& context_;
  ComputeRasteriser rasteriser_;
  DepthSorter depth_sorter_;
  SceneDepth scene_depth_;
  LiquidRenderer liquids_;
  gpu::RasterShader overlay_;
  std::deque<ViewResources> view_resources_;
  std::size_t views_in_use_ = 0;
};

}  // namespace mote
