#pragma once

#include "sim/solvers/solver.hpp"

namespace mote {

/// Fluids, by weakly compressible SPH. See shaders/sim/solvers/sph/particles.wgsl.
std::unique_ptr<Solver> make_sph_solver(const SolverDesc& desc);

}  // namespace mote
