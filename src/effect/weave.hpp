#pragma once

#include "effect/model.hpp"

namespace mote {

/// Gives an emitter that is cloth, or is drawn as a sheet, its weave. Its capacity must be known.
void work_out_weave(const Effect& effect, Emitter& emitter);

}  // namespace mote
