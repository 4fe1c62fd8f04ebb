// Reads emitters in the dependency order of their triggers (the sub-emitter graph).
#pragma once

#include <span>

#include "effect/emitter_reader.hpp"

namespace mote {

/// Fills in `effect.emitters` and `effect.order`. A parent is read before its children, wherever it stands in the file.
void read_emitters(const Node& root, std::span<const Node* const> nodes, const EmitterContext& context,
                   bool has_scenery, Effect& effect);

/// They are read first, so that enabling one later brings no new error or missing file.
void remove_disabled_emitters(Effect& effect);

}  // namespace mote
