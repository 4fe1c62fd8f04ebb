#pragma once

#include <vector>

#include "asset/lattice.hpp"

namespace mote {

/// Mends the flaws that keep a mesh from being closed: turns flipped faces to agree with their neighbours, caps
/// pinholes, and bridges narrow seams, as round a lid. Facets are in cells. Returns whether the mesh is now closed.
bool repair_mesh(std::vector<Facet>& facets);

}  // namespace mote
