// An emitter's generated WGSL. Kernels are files in shaders/; each Code here holds the declarations that one of them
// needs.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "base/code.hpp"
#include "compile/render_attributes.hpp"
#include "compile/values.hpp"
#include "effect/model.hpp"

namespace mote {

struct Program {
  /// For the kernels that send its events to one sub-emitter.
  struct EventOutput {
    std::size_t child = 0;
    Code count;
    Code write;
  };

  std::uint32_t arrays = 0;          ///< vec4s stored for each particle.
  std::vector<Variable> stored;      ///< What those hold. A hot reload keeps the particles if this is unchanged.
  std::vector<std::string> columns;  ///< What the export kernel writes after the id.
  std::vector<Tunable> tunables;
  std::vector<Tunable> identity;

  Code plan;
  Code step;
  Code export_rows;
  std::vector<EventOutput> event_outputs;

  // Empty unless its particles interact.
  Code solve;   ///< For any kernel that runs the update modules.
  Code finish;  ///< The same, with its triggers.

  /// For each draw: its declarations, which serve several kernels.
  std::vector<Code> render_attributes;
};

Program compile(const Effect& effect, const Emitter& emitter);

}  // namespace mote
