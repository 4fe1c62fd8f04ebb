#pragma once

#include <cstdint>
#include <glm/vec4.hpp>
#include <span>
#include <vector>

#include "asset/closest_points.hpp"
#include "asset/lattice.hpp"

namespace mote {

/// A uniform grid of a mesh's triangles, as modules/collide_mesh.wgsl reads it. A cell has its lowest node's index.
struct TriangleGrid {
  /// A word for each cell, and then the cells' lists, each padded to a multiple of four words.
  ///
  /// In a cell's word, bit 0 is set if it has a list, and bit 1 if one of its corners is inside a solid. The other bits
  /// are the list's offset, in units of four words, or else the radius of empty space around the cell, in cells.
  ///
  /// A list is its length, and then a word for each triangle: 20 bits of index, and for each axis 4 bits that say which
  /// quarters of the cell its bounding box overlaps.
  std::vector<std::uint32_t> words;

  /// Three per triangle: xyz is a vertex in cells, and the three w are the normal. The first x is negated if a solid
  /// lies behind the triangle.
  std::vector<glm::vec4> triangles;
};

/// `windings` are the nodes' winding numbers, all zero for an open mesh.
TriangleGrid bin_triangles(const Lattice& lattice, std::span<const Facet> facets, std::span<const int> windings,
                           const ClosestPoints& closest);

}  // namespace mote
