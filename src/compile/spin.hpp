// The integration of a draw's `spin`, where that varies. See shaders/lib/spin.wgsl.
#pragma once

#include <vector>

#include "compile/packing.hpp"
#include "compile/values.hpp"
#include "effect/model.hpp"

namespace mote {

/// What each particle stores for it.
std::vector<Packed> stored_spins(const Emitter& emitter);

/// For every kernel that loads particles: those variables, and the values that they integrate.
void declare_spins(Code& code, ValueWriter& values, const Emitter& emitter);

/// For the step: `reset_spins` and `integrate_spins`.
void declare_spin_integration(Code& code, const Emitter& emitter);

/// For a draw that has a `spin`: `accumulated_spin`, which is the angle or the quaternion at the time shown.
void declare_accumulated_spin(Code& code, const Emitter& emitter, std::size_t draw);

}  // namespace mote
