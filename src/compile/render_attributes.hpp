// Generates a draw's attributes and constants, for the shaders in shaders/render/.
#pragma once

#include "compile/values.hpp"
#include "effect/model.hpp"

namespace mote {

/// All of a draw's per-particle values.
std::vector<NamedValue> render_attributes_of(const Draw& draw);

/// The function that evaluates one of them.
std::string render_attribute_function(std::size_t draw, std::string_view key);

/// Declares `RenderAttributes`, `render_attributes_of` and the constants of the emitter's draw `index`. The functions
/// that the step needs too, for the bounds, go to `extents`.
Code declare_render_attributes(Code& extents, ValueWriter& values, const Emitter& emitter, std::size_t index);

}  // namespace mote
