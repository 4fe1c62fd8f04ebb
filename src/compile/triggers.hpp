// The generated halves of a trigger: what the parent notes and bequeaths, and what the child inherits.
#pragma once

#include "compile/layout.hpp"
#include "compile/values.hpp"

namespace mote {

/// The vec4s that an event takes in the child's inbox.
std::uint32_t record_vectors(const Emitter& child);

/// For the parent's step: `trigger_on`, `trigger_wants` and `trigger_rate`, by the child's place among `children`.
void declare_triggers(Code& code, ValueWriter& values, std::span<const Emitter* const> children);

/// For the kernel that takes the parent's events to that child: `write_inherited`.
void declare_inherited_stores(Code& code, const Emitter& child);

/// For the child's step: `inherit`.
void declare_inheritance(Code& code, const Emitter& child);

}  // namespace mote
