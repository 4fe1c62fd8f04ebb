// Inside/outside tests for meshes.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "asset/lattice.hpp"

namespace mote {

/// Treats -0 as 0. Distinct positions collide with probability 2^-64.
std::uint64_t hash_position(const glm::vec3& position);

/// Whether the mesh is watertight: every edge, identified by its endpoints' positions, is traversed equally often in
/// both directions.
bool is_closed(std::span<const Facet> facets);

/// The winding number of a closed surface at each node: 0 outside, 2 or more where parts overlap, and negated if the
/// mesh is inside out. A node exactly on the surface may count as either side.
std::vector<int> winding_numbers(const Lattice& lattice, std::span<const Facet> facets);

}  // namespace mote
