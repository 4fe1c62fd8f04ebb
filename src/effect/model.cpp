#include "effect/model.hpp"

#include <algorithm>

#include "base/failure.hpp"

namespace mote {

bool Action::may_write(const std::string& attribute) const {
  if (!module) return std::ranges::count(arguments, attribute, &NamedValue::name) > 0;
  return module->returns == Module::Returns::particle &&
         (module->builds_particles || module->assigns.contains(attribute));
}

bool may_write(const std::vector<Action>& actions, const std::string& attribute) {
  return std::ranges::any_of(actions, [&](const Action& action) { return action.may_write(attribute); });
}

bool Action::is_solver() const {
  return module && (module->returns == Module::Returns::cloth || module->returns == Module::Returns::fluid);
}

const Value* Action::argument(std::string_view key) const {
  const auto found = std::ranges::find(arguments, key, &NamedValue::name);
  return found != arguments.end() ? &found->value : nullptr;
}

bool Action::moves() const {
  return is_collider() && std::ranges::any_of(arguments, [&](const NamedValue& argument) {
           return std::ranges::count(module->anchors, argument.name) > 0 && reads_of(argument.value).moment;
         });
}

const Trigger& Emitter::feed() const {
  if (!trigger) fail(where, "this emitter has no trigger");
  return *trigger;
}

bool Emitter::has_colliders() const { return std::ranges::any_of(update, &Action::is_collider); }
bool Emitter::has_ribbons() const { return std::ranges::count(draws, Draw::Kind::ribbon, &Draw::kind) > 0; }

const Action* Emitter::solver() const {
  const auto found = std::ranges::find_if(update, &Action::is_solver);
  return found != update.end() ? &*found : nullptr;
}

bool Emitter::is_solved_as(Module::Returns kind) const {
  return solver() != nullptr && solver()->module->returns == kind;
}

bool Emitter::seeks_neighbours() const {
  return std::ranges::any_of(update,
                             [](const Action& action) { return action.module && !action.module->reach.empty(); });
}

bool Effect::sweeps_inputs() const {
  return std::ranges::any_of(emitters, [](const Emitter& emitter) {
    const Value* pins = emitter.solver() != nullptr ? emitter.solver()->argument("pin_offset") : nullptr;
    return (emitter.follows_path() && reads_of(emitter.position).moment) ||
           (pins != nullptr && reads_of(*pins).moment) || std::ranges::any_of(emitter.update, &Action::moves);
  });
}

std::vector<const Emitter*> Effect::children_of(const Emitter& parent) const {
  std::vector<const Emitter*> children;
  for (const Emitter& emitter : emitters) {
    const std::optional<Trigger>& trigger = emitter.trigger;
    if (trigger && trigger->parent == index_of(parent)) children.push_back(&emitter);
  }
  return children;
}

Reads reads_of(const std::vector<Action>& actions) {
  Reads reads;
  for (const Action& action : actions) {
    for (const NamedValue& argument : action.arguments) reads.add(reads_of(argument.value));
    if (action.module) reads.add({.attributes = action.module->givens});
    if (const std::optional<Value>& when = action.when) reads.add(reads_of(*when));
  }
  return reads;
}

Reads reads_of(const Draw& draw) {
  Reads reads;
  for (const Value* value : {&draw.size, &draw.color, &draw.opacity, &draw.layer}) reads.add(reads_of(*value));
  for (const NamedValue& detail : draw.details) reads.add(reads_of(detail.value));
  return reads;
}

}  // namespace mote
