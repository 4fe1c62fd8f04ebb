// What a mesh encloses.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "asset/lattice.hpp"

namespace mote {

/// The same for equal positions, and different for others but once in 2^64.
std::uint64_t hash_of(const glm::vec3& position);

/// Whether every edge, known by the positions of its ends, is run along as often one way as the other.
bool is_closed(std::span<const Facet> facets);

/// For each node, how often a closed surface winds round it: 0 outside, and 2 or more where parts overlap, or minus
/// that if it is inside out. A node on the surface may go either way.
std::vector<int> winding_numbers(const Lattice& lattice, std::span<const Facet> facets);

}  // namespace mote
