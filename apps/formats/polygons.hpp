#pragma once

#include <cstdint>
#include <vector>

#include "mote/model.hpp"

namespace mote::app {

/// A mesh's faces, before triangulation.
struct Polygons {
  std::vector<std::uint32_t> vertices;   ///< For each corner.
  std::vector<std::uint32_t> starts{0};  ///< Each face's first corner, and then the number of corners.

  // Each may be empty.
  std::vector<Vec2> uvs;               ///< For each corner.
  std::vector<Rgba8> colors;           ///< For each face.
  std::vector<std::int32_t> textures;  ///< For each face.
};

/// Gives triangles to a model that has its vertices and textures. Where faces or corners have attributes, vertices are
/// no longer shared. Throws a Refusal.
void add_polygons(Model& model, const Polygons& polygons);

}  // namespace mote::app
