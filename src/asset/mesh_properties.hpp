// What drawing needs to know about a mesh as a whole.
#pragma once

#include "mote/scene.hpp"

namespace mote {

/// Whether its normals point inward, as those of a mirrored export do: its signed volume is then negative.
bool is_inside_out(const Mesh& mesh);

/// The side of a square with the mesh's mean projected area, which is a quarter of its surface (Cauchy's formula).
double projected_size(const Mesh& mesh);

/// The bounding radius of a mesh that is closed and star-shaped about its origin, and 0 for any other. From outside,
/// such a mesh hides every face that has the origin on the viewer's side.
float closed_radius(const Mesh& mesh);

}  // namespace mote
