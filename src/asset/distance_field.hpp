#pragma once

#include <glm/vec3.hpp>
#include <vector>

#include "asset/triangle_grid.hpp"
#include "mote/scene.hpp"

namespace mote {

/// A mesh's signed distance field (SDF), for trilinear interpolation. It is negative inside a closed mesh. An open
/// mesh, and any feature of a closed one that is too thin for the lattice, is thickened so that every path across it
/// meets a negative distance.
struct DistanceField {
  glm::uvec3 counts{};  ///< Nodes per axis, including a margin around the mesh.
  glm::vec3 low{};      ///< The position of the first node.
  float spacing = 0;
  std::vector<float> distances;  ///< x fastest, then y.
  TriangleGrid grid;             ///< For exact queries, such as collisions.
};

DistanceField bake_sdf(const Mesh& mesh);

}  // namespace mote
