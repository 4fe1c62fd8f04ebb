#pragma once

#include "base/math.hpp"
#include "mote/scene.hpp"

namespace mote {

/// Of a wgsl::View or a wgsl::Backdrop, as shaders/lib/fog.wgsl takes it.
template <class Uniform>
Uniform with_fog(Uniform uniform, const Fog& fog) {
  const bool has_range = fog.type == Fog::Type::smoothstep;
  uniform.fog = {to_glm(fog.color), has_range ? 1 / (fog.end - fog.start) : fog.density};
  uniform.fog_type = static_cast<std::uint32_t>(fog.type);
  uniform.fog_start = has_range ? fog.start : 0;
  return uniform;
}

}  // namespace mote
