#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace mote {

/// A solver that takes over its particles' motion, as the `//!` lines of shaders/sim/solvers/NAME/solver.wgsl declare
/// it. A module selects it by its return type.
struct SolverInfo {
  std::string name;               ///< Of its folder.
  std::string returns;            ///< The struct of its parameters.
  std::uint32_t state_words = 0;  ///< How many components of `solver_state` a particle stores.
  bool joins_grid = false;        ///< It needs the emitter's GridTopology.
  bool needs_depth = false;       ///< Between walls with no depth, its `planar` key must be true.

  [[nodiscard]] std::string file() const { return "sim/solvers/" + name + "/solver.wgsl"; }
};

const std::vector<SolverInfo>& solver_infos();

}  // namespace mote
