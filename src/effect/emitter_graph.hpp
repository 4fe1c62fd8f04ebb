// An effect's emitters, as the families that their triggers make.
#pragma once

#include <span>

#include "effect/emitter_reader.hpp"

namespace mote {

/// Fills in `effect.emitters` and `effect.order`. A parent is read before its children, wherever it stands in the file.
void read_emitters(std::span<const Node* const> nodes, const EmitterContext& context, Effect& effect);

}  // namespace mote
