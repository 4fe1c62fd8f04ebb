#pragma once

#include <functional>
#include <glm/vec3.hpp>

#include "gpu/bindings.hpp"

namespace mote::gpu {

/// What a view's particles do to the scene round them, for the stage. It lasts until the next view is prepared.
struct ViewOutputs {
  /// Applies the lens to an image of the scene without the particles. `motion` has its velocities and depths.
  using Blur =
      std::function<void(WGPUCommandEncoder, WGPUTextureView source, WGPUTextureView motion, WGPUTextureView target)>;

  Bindings bindings;                ///< Those of shaders/render/lights.wgsl and refraction.wgsl.
  glm::vec3 origin{0};              ///< What the lights' positions are relative to.
  bool has_particle_light = false;  ///< Particles cast shadows or emit light, which changes in every frame.
  Blur blur;                        ///< Empty if the view is sharp.
};

}  // namespace mote::gpu
