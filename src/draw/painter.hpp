#pragma once

#include <deque>
#include <span>
#include <vector>

#include "draw/rasteriser.hpp"
#include "mote/engine.hpp"

namespace mote {

struct PreparedView {
  std::vector<gpu::DrawCall> draws;  ///< They finish the picture, and stay good until `submitted`.
  bool wrote_layer = false;
};

/// Divides a view's particles between the compute rasteriser and the hardware.
class Painter {
public:
  explicit Painter(gpu::Context& context);

  /// Records the compute work. Its light goes into `layer` if that is given, and is otherwise added by one of the
  /// draws.
  PreparedView prepare(WGPUCommandEncoder encoder, const ViewDesc& desc, std::span<const Batch> batches,
                       const gpu::Texture* layer);

  void submitted() { canvases_in_use_ = 0; }

private:
  /// What a view's draws read. Each view of a submit has its own.
  struct Canvas {
    gpu::Buffer uniform;
    gpu::Texture layer;
    std::deque<gpu::Buffer> wide_lists;
  };

  Canvas& next_canvas();
  gpu::DrawCall hardware_draw(const Canvas& canvas, const ViewDesc& desc, const Batch& batch,
                              const gpu::Buffer* wide_list);

  gpu::Context& context_;
  Rasteriser rasteriser_;
  gpu::RasterShader overlay_;
  gpu::Texture no_depth_;
  gpu::Buffer no_wide_list_;
  std::deque<Canvas> canvases_;
  std::size_t canvases_in_use_ = 0;
  gpu::BorrowedViews depths_;
};

}  // namespace mote
