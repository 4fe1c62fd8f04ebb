// Generates a draw's attributes and constants, for the shaders in shaders/render/.
#pragma once

#include "compile/values.hpp"
#include "effect/model.hpp"

namespace mote {

/// Declares `RenderAttributes`, `render_attributes_of` and the constants of the emitter's draw `index`.
Code declare_render_attributes(ValueWriter& values, const Emitter& emitter, std::size_t index);

}  // namespace mote
