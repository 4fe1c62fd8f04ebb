// An emitter's generated WGSL. Kernels are files in shaders/; each Code here holds the declarations that one of them
// needs.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "base/code.hpp"
#include "compile/material_code.hpp"
#include "compile/render_attributes.hpp"
#include "compile/values.hpp"
#include "effect/model.hpp"

namespace mote {

/// How an emitter's particles are stored and stepped.
enum class Storage : std::uint8_t {
  small,            ///< Double-buffered. One kernel takes the whole of its step.
  in_place,         ///< With one copy of each particle, since none dies.
  double_buffered,  ///< With kernels that suit any capacity.
};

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

  Storage storage = Storage::double_buffered;
  std::uint32_t max_members = 1;  ///< How many emitters with the same code can share a pool.

  Code plan;  ///< Empty if it is small.
  Code step;
  Code export_rows;
  Code report;   ///< Empty unless it reports events.
  Code culling;  ///< It is the same for many emitters.
  std::vector<EventOutput> event_outputs;

  // Empty unless its particles interact.
  Code solve;   ///< For any kernel that runs the update modules.
  Code finish;  ///< The same, with its triggers.

  /// For each draw: its declarations, which serve several kernels.
  std::vector<Code> render_attributes;
  std::vector<MaterialCode> materials;  ///< For each draw.
};

/// The vec4s of one set of params in a row of the instance table.
std::uint32_t param_vectors(const Effect& effect);

/// Of an emitter's entry in an instance's directory, or with no emitter, of its end. See shaders/shared/assets.wgsl.
std::uint32_t directory_offset(const Effect& effect, const Emitter* emitter);

/// Given the storage of an earlier version, it chooses one that can take over that version's particles.
Program compile(const Effect& effect, const Emitter& emitter, std::optional<Storage> earlier = std::nullopt);

}  // namespace mote
