#pragma once

#include <deque>
#include <span>
#include <vector>

#include "draw/rasteriser.hpp"
#include "mote/engine.hpp"

namespace mote {

/// Divides a view's particles between the compute rasteriser and the hardware.
class Painter {
public:
  explicit Painter(gpu::Context& context);

  /// Records the compute work, and returns the draws that finish the picture. They stay good until `submitted`.
  std::vector<gpu::DrawCall> prepare(WGPUCommandEncoder encoder, const ViewDesc& desc, std::span<const Batch> batches);

  void submitted() { canvases_in_use_ = 0; }

private:
  /// What a view's draws read. Each view of a submit has its own.
  struct Canvas {
    gpu::Buffer uniform;
    gpu::Texture layer;
    std::deque<gpu::Buffer> wide_lists;
  };

  struct HostDepth {
    gpu::TextureViewHandle view;
    gpu::Lease lease;
  };

  Canvas& next_canvas();
  WGPUTextureView depth_to_bind(WGPUTextureView depth);
  gpu::DrawCall hardware_draw(const Canvas& canvas, const ViewDesc& desc, const Batch& batch,
                              const gpu::Buffer* wide_list);

  gpu::Context& context_;
  Rasteriser rasteriser_;
  gpu::RasterShader overlay_;
  gpu::Texture no_depth_;
  gpu::Buffer no_wide_list_;
  std::deque<Canvas> canvases_;
  std::size_t canvases_in_use_ = 0;
  std::deque<HostDepth> host_depths_;
};

}  // namespace mote
