#pragma once

#include "effect/model.hpp"
#include "effect/module_call_reader.hpp"

namespace mote {

/// One entry of `draw`. The emitter's spawn modules must have been read, and any mesh is added to its assets.
Draw read_draw(const Node& node, const ValueReader& values, Assets& assets, Emitter& emitter, ModuleCallReader& calls);

/// Adds a table for each type of draw.
void describe_draws(Schema& schema);

}  // namespace mote
