// The functions that mote's shaders add to expressions, on the CPU.
#pragma once

#include <glm/vec3.hpp>

namespace mote {

/// `noise` of shaders/lib/noise.wgsl.
float gradient_noise(const glm::vec3& position);

/// `rotate` of shaders/lib/math.wgsl: degrees about x, then y, then z.
glm::vec3 rotate_by_euler_angles(glm::vec3 vector, const glm::vec3& angles);

}  // namespace mote
