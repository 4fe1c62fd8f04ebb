// Estimates an emitter's maximum particle count from the constants in the file.
#pragma once

#include "effect/model.hpp"

namespace mote {

inline constexpr std::uint32_t max_capacity = 2'000'000'000;

/// If the capacity is given, sets `max_respawns`. Otherwise sets the capacity, or fails with the reason why it must be
/// given. The emitter's ancestors must be in `effect` already.
void estimate_capacity(const Effect& effect, Emitter& emitter);

/// As EmitterInfo::min_lifetime.
double min_lifetime_of(const Emitter& emitter);

}  // namespace mote
