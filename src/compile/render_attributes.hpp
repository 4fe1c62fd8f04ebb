// A draw's values and choices, as the declarations that the files of shaders/render/ go by.
#pragma once

#include "compile/values.hpp"
#include "effect/model.hpp"

namespace mote {

/// Declares `RenderAttributes`, `render_attributes_of` and the draw's constants. `index` is its place among the
/// emitter's draws.
Code declare_render_attributes(ValueWriter& values, const Emitter& emitter, std::size_t index);

/// The part of those declarations that a plain sprite's pixels depend on.
Code shape_of(const Emitter& emitter, const Draw& draw);

}  // namespace mote
