#pragma once

#include <glm/mat3x3.hpp>

#include "mote/scene.hpp"

namespace mote {

/// The ray through a point (x, y) of clip space starts at `origin * (x, y, 1)` and runs along `direction * (x, y, 1)`.
struct Rays {
  glm::mat3 origin;
  glm::mat3 direction;
};

Rays rays_of(const Camera& camera, Size size, float pixel_ratio);

}  // namespace mote
