#pragma once

#include "gpu/context.hpp"
#include "gpu/texture.hpp"
#include "mote/stage.hpp"

namespace mote {

/// Grades the light, and puts it in the host's target.
class Presenter {
public:
  /// What a scene does not have is not read, but must still be some texture.
  struct Layers {
    const gpu::Texture& light;
    const gpu::Texture& backdrop;
    const gpu::Texture& glow;
  };

  explicit Presenter(gpu::Context& context);

  void present(WGPUCommandEncoder encoder, const Scene& scene, const StageFrame& frame, const Layers& layers);

private:
  void draw(WGPUCommandEncoder encoder, gpu::PassLabel label, const StageFrame& frame, const gpu::DrawCall& call);

  gpu::Context& context_;
  gpu::RasterShader present_;
  gpu::RasterShader enlarge_;
  gpu::Kernel store_;
  gpu::Buffer grade_;
  gpu::Texture small_picture_;
  gpu::BorrowedViews targets_;
};

}  // namespace mote
