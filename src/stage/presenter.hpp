#pragma once

#include "gpu/context.hpp"
#include "gpu/texture.hpp"
#include "mote/stage.hpp"

namespace mote {

/// The final pass: composites, tone maps and encodes into the host's target.
class Presenter {
public:
  /// A layer that the scene lacks is not read, but some texture must still be bound.
  struct Layers {
    const gpu::Texture& hdr_color;
    const gpu::Texture& backdrop;
    const gpu::Texture& bloom;
    const gpu::Bindings& refraction;
  };

  explicit Presenter(gpu::Context& context);

  void present(WGPUCommandEncoder encoder, const Scene& scene, const StageFrame& frame, const Layers& layers);

private:
  void draw(WGPUCommandEncoder encoder, gpu::PassLabel label, const StageFrame& frame, const gpu::DrawCall& call);

  gpu::Context& context_;
  gpu::RasterShader& present_;
  gpu::RasterShader& upscale_;
  const gpu::Kernel& store_;
  gpu::Buffer params_;
  gpu::Texture low_resolution_image_;
  gpu::BorrowedViews targets_;
};

}  // namespace mote
