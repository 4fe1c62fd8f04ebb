// Hashes of the parts of a file that decide an emitter's particles, by which a reload tells what an edit has changed.
#pragma once

#include "effect/document.hpp"
#include "effect/model.hpp"

namespace mote {

/// Sets the hashes of an emitter that has been read from `table`, and marks the params that they depend on. Its parent
/// must be in the effect.
void hash_emitter(Effect& effect, const Node& root, const Node& table, Emitter& emitter);

}  // namespace mote
