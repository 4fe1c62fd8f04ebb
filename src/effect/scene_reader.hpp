#pragma once

#include "effect/assets.hpp"
#include "effect/table_reader.hpp"
#include "mote/scene.hpp"
#include "mote/schema.hpp"

namespace mote {

Scene read_scene(const Node& view, Problems& problems, Assets& assets);

/// Adds [view] and the tables within it.
void describe_scene(Schema& schema);

}  // namespace mote
