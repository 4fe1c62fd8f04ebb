// What a mesh encloses.
#pragma once

#include <span>
#include <vector>

#include "asset/lattice.hpp"
#include "mote/scene.hpp"

namespace mote {

/// Whether every edge, known by the positions of its ends, is run along as often one way as the other.
bool is_closed(const Mesh& mesh);

/// For each node, whether a closed surface winds round it, in either sense. A node on the surface may go either way.
std::vector<bool> enclosed_nodes(const Lattice& lattice, std::span<const Facet> facets);

}  // namespace mote
