#pragma once

#include "effect/animation.hpp"
#include "effect/assets.hpp"
#include "effect/table_reader.hpp"
#include "mote/scene.hpp"
#include "mote/schema.hpp"

namespace mote {

/// The params' colours depend on this, and [view] on the params, so it is read before either.
bool has_raw_tonemap(const Node& view);

/// A key that is a curve or an expression goes to `animation`, and has its default in the scene. `animation` must have
/// the params' names.
Scene read_scene(const Node& view, Problems& problems, Assets& assets, Animation& animation);

/// Adds [view] and the tables within it.
void describe_scene(Schema& schema);

}  // namespace mote
