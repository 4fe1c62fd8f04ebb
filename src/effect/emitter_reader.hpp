#pragma once

#include "effect/assets.hpp"
#include "effect/model.hpp"

namespace mote {

/// What the rest of the file has settled by the time that its emitters are read.
struct EmitterContext {
  ValueReader values;  ///< With the params in scope.
  ModuleCatalogue modules;
  Assets& assets;
  std::uint32_t steps_per_second = 0;
};

/// `parent` is the emitter that its trigger names, if it has one. The capacity is left for estimate_capacity.
Emitter read_emitter(const Node& node, const EmitterContext& context, const Emitter* parent);

/// Adds [[emitter]], its bursts and its trigger.
void describe_emitter(Schema& schema);

/// Fails unless the entry's key can name a param or an attribute.
void check_name(const Node& entry);

}  // namespace mote
