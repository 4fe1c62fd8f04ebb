#include "effect/model.hpp"

#include <algorithm>
#include <cmath>

#include "base/failure.hpp"

namespace mote {

bool ModuleCall::may_write(const std::string& attribute) const {
  if (!module) return std::ranges::count(arguments, attribute, &NamedValue::name) > 0;
  return (module->returns == Module::Returns::particle || module->returns == Module::Returns::surface) &&
         (module->builds_particles || module->assigns.contains(attribute));
}

bool ModuleCall::may_read(const std::string& attribute) const {
  // A built-in module knows none of the user's attributes, so its `.color` is of some other struct.
  return module && module->mentions.contains(attribute) && (attribute == "lifetime" || !is_built_in());
}

bool ModuleCall::is_built_in() const { return std::ranges::count(built_in_modules(), module) > 0; }

bool may_write(const std::vector<ModuleCall>& calls, const std::string& attribute) {
  return std::ranges::any_of(calls, [&](const ModuleCall& call) { return call.may_write(attribute); });
}

bool ModuleCall::has_render_walls() const {
  return module && !module->walls.empty() && !module->reads_geometry() && module->search_radius_key.empty();
}

std::optional<Numbers> ModuleCall::constant_argument(std::string_view key) const {
  const Value* value = argument(key);
  return value != nullptr && value->form == Value::Form::constant ? std::optional(value->numbers) : std::nullopt;
}

const Value* ModuleCall::argument(std::string_view key) const {
  const auto found = std::ranges::find(arguments, key, &NamedValue::name);
  return found != arguments.end() ? &found->value : nullptr;
}

bool ModuleCall::varies(std::string_view key) const {
  const Value* value = argument(key);
  return value != nullptr && reads_of(*value).is_time_varying;
}

bool ModuleCall::moves() const {
  if (!is_collider()) return false;
  return varies(module->angles) || varies(module->facing) || varies(module->scale) ||
         std::ranges::any_of(module->anchors, [&](const std::string& key) { return varies(key); });
}

Value& Draw::attribute(std::string_view name) {
  const auto found = std::ranges::find(attributes, name, &NamedValue::name);
  if (found == attributes.end()) fail(where, "this draw has no '{}'", name);
  return found->value;
}

const Trigger& Emitter::required_trigger() const {
  if (!trigger) fail(where, "this emitter has no trigger");
  return *trigger;
}

bool Emitter::emits_endlessly() const {
  return !trigger && (loops || (lower_bound(rate) > 0 && std::isinf(lower_bound(duration))));
}

bool Emitter::rate_reads_clock() const {
  return reads_of(rate).reads_clock ||
         (rate_per_distance && (reads_of(*rate_per_distance).reads_clock || reads_of(position).reads_clock));
}

std::uint32_t Emitter::morphs() const {
  return static_cast<std::uint32_t>(std::ranges::count_if(update, &ModuleCall::is_morph));
}

std::uint32_t Emitter::input_mask() const {
  std::uint32_t mask = 0;
  for (const Asset& asset : assets) mask |= asset.input ? 1U << *asset.input : 0;
  return mask;
}

bool Emitter::is_undying() const {
  for (const char* attribute : {"lifetime", "age", "alive"}) {
    if (may_write(spawn, attribute) || may_write(update, attribute)) return false;
  }
  const auto may_kill = [](const ModuleCall& call) {
    const Value* kill = call.argument("kill");
    return call.is_collider() && (kill == nullptr || upper_bound(*kill) != 0.0 || !call.is_built_in());
  };
  return lifetime.form == Value::Form::constant && std::isinf(lifetime.numbers[0]) &&
         std::ranges::none_of(update, may_kill);
}

bool Emitter::has_colliders() const { return std::ranges::any_of(update, &ModuleCall::is_collider); }
bool Emitter::has_ribbons() const { return std::ranges::count(draws, Draw::Kind::ribbon, &Draw::kind) > 0; }

bool Emitter::has_creases() const {
  const auto has_surface = [](const ModuleCall& a) {
    return a.is_collider() || (a.module && !a.module->walls.empty());
  };
  const auto is_irregular = [&](const ModuleCall& a) { return has_surface(a) && a.module->reads_geometry(); };
  return std::ranges::count_if(update, has_surface) > 1 || std::ranges::any_of(update, is_irregular);
}

bool Emitter::varies_in_life(const Value& value) const {
  const Reads reads = reads_of(value);
  return reads.is_time_varying || std::ranges::any_of(reads.attributes, [&](const std::string& attribute) {
           return attribute == "age" || attribute == "position" || attribute == "velocity" ||
                  may_write(update, attribute);
         });
}

const Value* Emitter::varying_spin(const Draw& draw) const {
  const auto spin = std::ranges::find(draw.attributes, "spin", &NamedValue::name);
  return spin != draw.attributes.end() && varies_in_life(spin->value) ? &spin->value : nullptr;
}

const ModuleCall* Emitter::solver() const {
  const auto found = std::ranges::find_if(update, &ModuleCall::is_solver);
  return found != update.end() ? &*found : nullptr;
}

const SolverInfo* Emitter::solver_info() const { return solver() != nullptr ? solver()->module->solver : nullptr; }

bool Emitter::queries_neighbours() const {
  return std::ranges::any_of(
      update, [](const ModuleCall& call) { return call.module && !call.module->search_radius_key.empty(); });
}

bool Effect::interpolates_inputs() const {
  return std::ranges::any_of(emitters, [](const Emitter& emitter) {
    return (emitter.needs_emitter_motion() && reads_of(emitter.position).is_time_varying) ||
           (emitter.solver() != nullptr && emitter.solver()->varies("pin_offset")) ||
           std::ranges::any_of(emitter.update, &ModuleCall::moves);
  });
}

std::vector<std::size_t> Effect::angle_params() const {
  std::set<std::string> names;
  for (const Emitter& emitter : emitters) {
    for (const ModuleCall& call : emitter.update) {
      const Value* angles = call.is_collider() ? call.argument(call.module->angles) : nullptr;
      if (angles != nullptr) names.merge(unscaled_params(*angles));
    }
  }
  std::vector<std::size_t> indices;
  for (std::size_t i = 0; i < params.size(); ++i) {
    if (names.contains(params[i].name)) indices.push_back(i);
  }
  return indices;
}

std::vector<const Emitter*> Effect::children_of(const Emitter& parent) const {
  std::vector<const Emitter*> children;
  for (const Emitter& emitter : emitters) {
    const std::optional<Trigger>& trigger = emitter.trigger;
    if (trigger && trigger->parent == index_of(parent)) children.push_back(&emitter);
  }
  return children;
}

Reads reads_of(const std::vector<ModuleCall>& calls) {
  Reads reads;
  for (const ModuleCall& call : calls) {
    for (const NamedValue& argument : call.arguments) reads.add(reads_of(argument.value));
    if (call.module) reads.add({.attributes = call.module->birth_inputs});
    if (const std::optional<Value>& when = call.when) reads.add(reads_of(*when));
    // A target's modules set `shape` for themselves.
    Reads of_target = reads_of(call.target);
    std::erase_if(of_target.attributes, [](const std::string& name) { return name.starts_with("shape."); });
    reads.add(of_target);
  }
  return reads;
}

Reads reads_of(const Draw& draw) {
  Reads reads = reads_of(draw.material);
  for (const Value* value : {&draw.size, &draw.color, &draw.opacity, &draw.layer}) reads.add(reads_of(*value));
  for (const NamedValue& attribute : draw.attributes) reads.add(reads_of(attribute.value));
  return reads;
}

}  // namespace mote
