#pragma once

#include "mote/view.hpp"
#include "wgsl/view.hpp"

namespace mote {

/// The view with its viewport's size, if it has one. It cannot then fill the whole target.
ViewDesc within_viewport(ViewDesc desc);

/// Camera-relative rendering: near the camera, so that floats stay precise far from the world's origin.
glm::dvec3 view_origin(const ViewDesc& desc);

/// For positions relative to `view_origin`.
glm::dmat4 view_from_relative(const ViewDesc& desc);

/// `has_depth` and `has_local_light` are left for the caller.
wgsl::View view_uniform(const ViewDesc& desc);

}  // namespace mote
