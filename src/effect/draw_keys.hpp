#pragma once

#include "effect/key_table.hpp"
#include "effect/model.hpp"
#include "effect/module_call_reader.hpp"

namespace mote {

struct DrawState {
  Draw& target;
  const ValueReader& values;
  const Node& table;
  Assets& assets;
  Emitter& emitter;
  ModuleCallReader& calls;
};

const KeyTable<DrawState>& draw_keys();

/// With every attribute of its type, and those defaults that depend on nothing else.
Draw default_draw(Draw::Kind kind);

}  // namespace mote
