#pragma once

#include "effect/model.hpp"

namespace mote {

/// Gives an emitter whose solver joins a grid, or that is drawn as a sheet, its topology. Its capacity must be known.
void find_grid_topology(Emitter& emitter);

}  // namespace mote
