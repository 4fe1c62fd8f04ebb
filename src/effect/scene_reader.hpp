#pragma once

#include "effect/fields.hpp"
#include "mote/scene.hpp"

namespace mote {

Scene read_scene(const Node& view, Problems& problems);

}  // namespace mote
