#pragma once

#include "effect/module.hpp"
#include "mote/schema.hpp"

namespace mote {

Schema schema_with(const Catalogue& modules);

}  // namespace mote
