#pragma once

#include <deque>
#include <span>
#include <vector>

#include "draw/depths.hpp"
#include "draw/liquid.hpp"
#include "draw/orderer.hpp"
#include "draw/rasteriser.hpp"
#include "mote/engine.hpp"

namespace mote {

struct PreparedView {
  std::vector<gpu::DrawCall> draws;  ///< They finish the picture, and stay good until `submitted`.
  bool wrote_layer = false;
};

/// Divides a view's particles between the compute rasteriser and the hardware, and puts their draws in order.
class Painter {
public:
  explicit Painter(gpu::Context& context);

  /// Records the compute work. Light that is summed before anything else is drawn goes into `layer`, if that is given;
  /// all other is added by one of the draws.
  PreparedView prepare(WGPUCommandEncoder encoder, const ViewDesc& desc, std::span<const Batch> batches,
                       const gpu::Texture* layer);

  Depths& depths() { return depths_; }
  void submitted() { easels_in_use_ = 0; }

  /// The next view takes the resources of the latest, whose draws must have been recorded.
  void reuse_latest_view() { easels_in_use_ -= easels_in_use_ > 0 ? 1 : 0; }

private:
  /// One view, while it is being prepared.
  struct Work {
    WGPUCommandEncoder encoder = nullptr;
    const ViewDesc& desc;
    DrawMode mode = DrawMode::automatic;
    std::uint32_t point_width = 1;
    Easel& easel;
    WGPUTextureView depth = nullptr;  ///< Of all that is opaque.
    PreparedView prepared;
  };

  Easel& next_easel();
  gpu::DrawCall hardware_draw(const Work& work, const Batch& batch, const gpu::RasterState& state,
                              const Orderer::Ordering& ordering, const gpu::Buffer* wide_list);
  void add_draw(Work& work, const Batch& batch, const gpu::Buffer* wide_list = nullptr);
  void add_opaque(Work& work, std::span<const Batch> opaque, bool keep_depth);
  void add_light(Work& work, std::span<const Batch> additive, const gpu::Texture* layer);

  gpu::Context& context_;
  Rasteriser rasteriser_;
  Orderer orderer_;
  Depths depths_;
  LiquidPainter liquids_;
  gpu::RasterShader overlay_;
  gpu::Buffer no_wide_list_;
  std::deque<Easel> easels_;
  std::size_t easels_in_use_ = 0;
};

}  // namespace mote
