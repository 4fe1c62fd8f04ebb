#pragma once

#include <vector>

#include "gpu/context.hpp"
#include "gpu/texture.hpp"

namespace mote {

/// Blurs light at every scale from two pixels to a good part of the picture, keeping its total.
class Bloom {
public:
  explicit Bloom(gpu::Context& context);

  /// Returns the glow, at half the size.
  const gpu::Texture& blur(WGPUCommandEncoder encoder, const gpu::Texture& light, float pixel_ratio);

private:
  struct Level {
    gpu::Texture reduced;
    gpu::Texture glow;
    gpu::Buffer settings;
    float spread = -1;  ///< What that holds.
  };

  gpu::Context& context_;
  gpu::Kernel down_;
  gpu::Kernel up_;
  std::vector<Level> levels_;
};

}  // namespace mote
