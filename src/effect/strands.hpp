// Emitters whose births are whole strands of particles, such as beams.
#pragma once

#include "effect/model.hpp"
#include "effect/table_reader.hpp"
#include "effect/value_reader.hpp"

namespace mote {

/// For a call that places strands: sets the emitter's strand length, and adds the attribute `along` to it and to the
/// scope of `values`.
void declare_strands(Emitter& emitter, const ModuleCall& call, ValueReader& values);

/// Fills in its ribbons' `along`, where they leave it out.
void imply_strand_defaults(Emitter& emitter, const ValueReader& values);

}  // namespace mote
