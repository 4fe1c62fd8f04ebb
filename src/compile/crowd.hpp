// What is generated for an emitter whose particles feel each other.
#pragma once

#include <cstdint>
#include <map>
#include <string>

#include "compile/values.hpp"
#include "effect/model.hpp"

namespace mote {

/// The work that a crowd's step does, and so the room that it needs.
struct CrowdNeeds {
  bool seeks_neighbours = false;
  bool has_colliders = false;
  std::uint32_t cloth_nodes = 0;  ///< Of one instance.
  std::uint32_t cloth_substeps = 0;
  std::uint32_t fluid_rounds = 0;  ///< The most in a step.

  [[nodiscard]] bool has_solver() const { return cloth_nodes > 0 || fluid_rounds > 0; }
};

CrowdNeeds needs_of(const Effect& effect, const Emitter& emitter);

/// The constants that shaders/lib/weave.wgsl goes by.
Code weave_constants(const Weave& weave);

/// A crowd's kernels, by their jobs. `declarations` is all that the emitter's updates need, and `triggers` what its
/// events do.
std::map<std::string, Code> crowd_kernels(const Effect& effect, const Emitter& emitter, const Code& declarations,
                                          const Code& triggers);

/// Declares what those kernels ask of the effect. The emitter's updates must be declared already.
void declare_crowd(Code& code, ValueWriter& values, const Emitter& emitter);

}  // namespace mote
