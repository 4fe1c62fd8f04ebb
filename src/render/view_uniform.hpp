#pragma once

#include "base/math.hpp"
#include "mote/view.hpp"
#include "wgsl/view.hpp"

namespace mote {

/// The view with its viewport's size, if it has one. It cannot then fill the whole target.
ViewDesc within_viewport(ViewDesc desc);

/// Camera-relative rendering: near the camera, so that floats stay precise far from the world's origin.
glm::dvec3 view_origin(const ViewDesc& desc);

/// For positions relative to `view_origin`.
glm::dmat4 view_from_relative(const ViewDesc& desc);

/// Of a wgsl::View or a wgsl::Backdrop, as shaders/lib/fog.wgsl takes it.
template <class Uniform>
Uniform with_fog(Uniform uniform, const Fog& fog) {
  const bool has_range = fog.type == Fog::Type::smoothstep;
  uniform.fog = {to_glm(fog.color), has_range ? 1 / (fog.end - fog.start) : fog.density};
  uniform.fog_type = static_cast<std::uint32_t>(fog.type);
  uniform.fog_start = has_range ? fog.start : 0;
  return uniform;
}

/// `has_depth` and `has_local_light` are left for the caller.
wgsl::View view_uniform(const ViewDesc& desc);

}  // namespace mote
