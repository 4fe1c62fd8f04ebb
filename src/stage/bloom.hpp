#pragma once

#include <glm/vec2.hpp>
#include <vector>

#include "gpu/context.hpp"
#include "gpu/texture.hpp"
#include "mote/scene.hpp"

namespace mote {

/// Mip-chain bloom: an energy-conserving blur at every scale from two pixels to a large part of the image.
class Bloom {
public:
  explicit Bloom(gpu::Context& context);

  /// Returns the bloom, at half resolution.
  const gpu::Texture& blur(WGPUCommandEncoder encoder, const gpu::Texture& hdr_color, const Scene& scene,
                           float pixel_ratio);

private:
  struct Level {
    gpu::Texture downsampled;
    gpu::Texture upsampled;
    gpu::Buffer settings;
    glm::vec2 uploaded{-1};  ///< The spread and the threshold in `settings`.
  };

  gpu::Context& context_;
  const gpu::Kernel& down_;
  const gpu::Kernel& up_;
  std::vector<Level> levels_;
};

}  // namespace mote
