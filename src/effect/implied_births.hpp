// The births of an emitter that has no rate, bursts or trigger, where its modules imply some.
#pragma once

#include "effect/model.hpp"

namespace mote {

/// One strand, or each point of a cloud once. Unless `table` gives a lifetime, they never die.
void imply_births(Emitter& emitter, const Node& table);

}  // namespace mote
