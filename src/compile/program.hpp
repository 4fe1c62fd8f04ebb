// An emitter, compiled. The kernels are files in shaders/; what is generated is the declarations that they call.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "compile/code.hpp"
#include "compile/values.hpp"
#include "effect/model.hpp"

namespace mote {

struct Program {
  std::uint32_t arrays = 0;          ///< vec4s stored for each particle.
  std::vector<Variable> stored;      ///< The attributes in those beyond the fixed arrays.
  std::vector<std::string> columns;  ///< What the export kernel writes after the id.
  std::vector<Tunable> tunables;

  Code plan;
  Code step;
  Code export_rows;

  /// For each draw: its declarations, which serve several kernels.
  std::vector<Code> looks;
};

Program compile(const Effect& effect, const Emitter& emitter);

/// The part of a look's declarations that a sprite's pixels depend on.
Code shape_of(const Draw& draw);

/// A whole shader: generated declarations, and then a kernel's file with all that it imports.
Code with_kernel(const Code& declarations, std::string_view path);

}  // namespace mote
