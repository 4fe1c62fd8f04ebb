#pragma once

#include <deque>
#include <span>
#include <vector>

#include "mote/view.hpp"
#include "render/compute_rasteriser.hpp"
#include "render/depth_sorter.hpp"
#include "render/liquid.hpp"
#include "render/scene_depth.hpp"

namespace mote {

struct PreparedView {
  std::vector<gpu::DrawCall> draws;  ///< For the host's pass. Valid until `submitted`.
  bool filled_target = false;
  const ViewResources* resources = nullptr;
};

/// Divides a view's particles between the compute rasteriser and the hardware, and puts their draws in order.
class Renderer {
public:
  explicit Renderer(gpu::Context& context);

  /// Records the compute work. An additive layer that precedes every other draw is resolved straight into the view's
  /// `empty_target`, if it has one; any other layer is composited by one of the draws.
  PreparedView prepare(WGPUCommandEncoder encoder, const ViewDesc& desc, std::span<const Batch> batches);

  SceneDepth& scene_depth() { return scene_depth_; }
  void submitted() { views_in_use_ = 0; }

  /// If this is the latest view, the next one reuses its resources.
  void release(const PreparedView& view) {
    if (views_in_use_ > 0 && view.resources == &view_resources_[views_in_use_ - 1]) --views_in_use_;
  }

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
  gpu::DrawCall hardware_draw(const ViewInProgress& pending, const Batch& batch, const gpu::RasterState& state,
                              const DepthSorter::Ordering& ordering, const gpu::Buffer* wide_list);
  void add_draw(ViewInProgress& pending, const Batch& batch, const gpu::Buffer* wide_list = nullptr);
  void add_opaque(ViewInProgress& pending, std::span<const Batch> opaque, bool needs_prepass);
  void add_additive(ViewInProgress& pending, std::span<const Batch> additive);

  gpu::Context& context_;
  ComputeRasteriser rasteriser_;
  DepthSorter depth_sorter_;
  SceneDepth scene_depth_;
  LiquidRenderer liquids_;
  gpu::RasterShader overlay_;
  gpu::BorrowedViews targets_;
  std::deque<ViewResources> view_resources_;
  std::size_t views_in_use_ = 0;
};

}  // namespace mote
