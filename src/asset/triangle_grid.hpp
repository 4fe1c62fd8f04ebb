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
  /// Bit 0 of a cell's word says that it has a list, and bit 1 that a solid encloses one of its corners. The other bits
  /// are where its list begins, in fours of words, or else how many cells of empty space surround it.
  ///
  /// A list is its length, and then a word for each triangle: 20 bits of index, and for each axis 4 bits that say which
  /// quarters of the cell its bounding box reaches.
  std::vector<std::uint32_t> words;

  /// Three for each: its corners in cells, and in w its normal. The first x is negated if a solid lies behind it.
  std::vector<glm::vec4> triangles;
};

/// `windings` are the nodes' winding numbers, all zero for an open mesh.
TriangleGrid bin_triangles(const Lattice& lattice, std::span<const Facet> facets, std::span<const int> windings,
                           const ClosestPoints& closest);

}  // namespace mote
