// Generates the WGSL of sub-emitter triggers: what the parent records and sends, and what the child inherits.
#pragma once

#include "compile/layout.hpp"
#include "compile/values.hpp"

namespace mote {

/// The vec4s that an event takes in the child's event queue.
std::uint32_t record_vectors(const Emitter& child);

/// For the parent's step: `trigger_on`, `trigger_condition` and `trigger_rate`, by the index in `triggers`.
void declare_triggers(Code& code, ValueWriter& values, std::span<const Trigger* const> triggers);

/// For the kernel that sends the parent's events to that child: `write_inherited`.
void declare_inherited_stores(Code& code, const Emitter& child);

/// For the child's step: `load_inherited`.
void declare_inheritance(Code& code, const Emitter& child);

}  // namespace mote
