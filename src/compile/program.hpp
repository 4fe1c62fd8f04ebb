// An emitter, compiled. The kernels are files in shaders/; what is generated is the declarations that they call.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "compile/code.hpp"
#include "compile/look.hpp"
#include "compile/values.hpp"
#include "effect/model.hpp"

namespace mote {

struct Program {
  /// The kernels that take its events to one child.
  struct Outlet {
    std::size_t child = 0;
    Code tally;
    Code deliver;
  };

  std::uint32_t arrays = 0;          ///< vec4s stored for each particle.
  std::vector<Variable> stored;      ///< What those hold. Versions that agree in this can share particles.
  std::vector<std::string> columns;  ///< What the export kernel writes after the id.
  std::vector<Tunable> tunables;

  Code plan;
  Code step;
  Code export_rows;
  std::vector<Outlet> outlets;
  std::map<std::string, Code> crowd;  ///< By their jobs. There are none unless its particles feel each other.

  /// For each draw: its declarations, which serve several kernels.
  std::vector<Code> looks;
};

Program compile(const Effect& effect, const Emitter& emitter);

/// A whole shader: generated declarations, and then a kernel's file with all that it imports. A kernel that serves
/// several kinds of draw is given the file for one kind as its `basis`.
Code with_kernel(const Code& declarations, std::string_view path, std::string_view basis = {});

}  // namespace mote
