#pragma once

#include "effect/assets.hpp"
#include "effect/fields.hpp"
#include "mote/scene.hpp"

namespace mote {

Scene read_scene(const Node& view, Problems& problems, Assets& assets);

}  // namespace mote
