#pragma once

#include "effect/model.hpp"

namespace mote {

/// Fails with every problem that it finds.
Effect read_effect(const EffectSource& source);

}  // namespace mote
