#pragma once

#include <glm/vec3.hpp>
#include <vector>

#include "asset/triangle_grid.hpp"
#include "mote/scene.hpp"

namespace mote {

/// Distances to a mesh's surface on a lattice, to be interpolated trilinearly. They are negative inside a closed mesh.
/// An open mesh, and any part of a closed one that the lattice is too coarse to see, is thickened until no path can
/// cross it without meeting a negative distance.
struct DistanceField {
  glm::uvec3 counts{};  ///< Of nodes. The outermost are well clear of the mesh.
  glm::vec3 low{};      ///< Where the first node is.
  float spacing = 0;
  std::vector<float> distances;  ///< x fastest, then y.
  TriangleGrid grid;             ///< For what must be exact, as collisions must.
};

DistanceField bake_distances(const Mesh& mesh);

}  // namespace mote
