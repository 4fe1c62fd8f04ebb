// Generates what an instance's bounding box needs to know of its draws.
#pragma once

#include "compile/values.hpp"
#include "effect/model.hpp"

namespace mote {

/// Whether the step evaluates this value of a draw, because it affects the bounds and has no known maximum.
bool is_evaluated_for_bounds(std::string_view key, const Value& value);

/// Whether any such value reads the params or the like, so that the bounds can change with no step.
bool bounds_read_inputs(const Emitter& emitter);

/// Whether the bounds of a particle that is at rest can change.
bool drawn_radius_varies(const Emitter& emitter);

/// Declares `drawn_radius`: how far from a particle any of its draws can extend, in simulation space and in pixels. The
/// values that it evaluates must be declared in the same shader.
void declare_drawn_radius(Code& code, ValueWriter& values, const Emitter& emitter);

}  // namespace mote
