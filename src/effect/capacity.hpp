// How many particles an emitter can have, as far as the file's numbers say.
#pragma once

#include "effect/model.hpp"

namespace mote {

inline constexpr std::uint32_t max_capacity = 2'000'000'000;

/// Sets the turnover if the capacity is given, and otherwise the capacity, or fails with the reason why it must be
/// given. The emitter's ancestors must be in `effect` already.
void estimate_capacity(const Effect& effect, Emitter& emitter);

}  // namespace mote
