#pragma once

#include "effect/model.hpp"

namespace mote {

/// Fails with every problem that it finds.
Effect read_effect(const EffectSource& source);

/// Of a file that can use these modules.
Schema schema_with(const ModuleCatalogue& modules);

}  // namespace mote
