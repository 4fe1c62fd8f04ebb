#pragma once

#include "sim/solvers/solver.hpp"

namespace mote {

/// Cloth and rope, by XPBD. See shaders/sim/solvers/cloth/substep.wgsl.
std::unique_ptr<Solver> make_cloth_solver(const SolverDesc& desc);

}  // namespace mote
