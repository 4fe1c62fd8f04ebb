#pragma once

#include "sim/solvers/solver.hpp"

namespace mote {

/// Builds the spatial hash that modules' `neighbours()` searches. It moves nothing.
std::unique_ptr<Solver> make_neighbour_search(const SolverDesc& desc);

}  // namespace mote
