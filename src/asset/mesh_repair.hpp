#pragma once

#include <vector>

#include "asset/lattice.hpp"

namespace mote {

/// Tries to make a mesh watertight: unifies the winding order, fills pinholes, and bridges narrow seams, such as one
/// around a lid. Facets are in cells. Returns whether the mesh is now closed.
bool repair_mesh(std::vector<Facet>& facets);

}  // namespace mote
