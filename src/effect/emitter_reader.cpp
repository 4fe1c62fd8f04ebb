#include "effect/emitter_reader.hpp"

#include <algorithm>
#include <map>

#include "effect/capacity.hpp"
#include "effect/draw_reader.hpp"
#include "effect/module_checker.hpp"
#include "wgsl/particles.hpp"

namespace mote {
namespace {

constexpr std::size_t max_attributes = 32;
constexpr std::size_t max_bursts = 256;
constexpr std::size_t max_actions = 64;
constexpr std::size_t max_draws = 16;
constexpr std::size_t max_name_length = 64;
constexpr Limits rate_limits{.min = 0, .max = 4e9};
constexpr Limits lifetime_limits{.min = 0, .infinite = true};

/// In any component, where both are written out.
bool is_plainly_below(const Value& value, const Value& other) {
  const auto written = [](const Value& v) { return v.form == Value::Form::constant && v.where.source; };
  return written(value) && written(other) &&
         !std::equal(value.numbers.begin(), value.numbers.begin() + width_of(value.type), other.numbers.begin(),
                     std::greater_equal());
}

std::vector<Variable> attributes_of(const Emitter& emitter) {
  std::vector<Variable> attributes{{"position", 3}, {"velocity", 3}, {"age"}, {"lifetime"}, {"id"}};
  for (const auto& [name, value] : emitter.attributes) attributes.push_back({name, width_of(value.type)});
  return attributes;
}

void check_attribute_name(const Node& entry) {
  constexpr auto meanings = std::to_array<std::pair<std::string_view, std::string_view>>({
      {"position velocity age lifetime id alive", "a built-in attribute of every particle"},
      {"type when", "a key of the 'set' module, which assigns attributes"},
      {"x y z", "a column of the position in what `mote simulate` writes"},
      {"vx vy vz", "a column of the velocity in what `mote simulate` writes"},
  });
  for (const auto& [names, meaning] : meanings) {
    if (std::ranges::count(words_of(names), entry.key) > 0)
      fail(entry.key_where, "'{}' is {}; give this attribute another name", entry.key, meaning);
  }
}

void check_depth_for_solver(const Emitter& emitter) {
  const SolverInfo* solver = emitter.solver_info();
  const Value* planar = solver != nullptr && solver->needs_depth ? emitter.solver()->argument("planar") : nullptr;
  if (planar == nullptr || upper_bound(*planar) != 0.0) return;
  const auto is_written = [](const Value* v) {
    return v != nullptr && v->form == Value::Form::constant && v->where.source;
  };
  for (const ModuleCall& action : emitter.update) {
    const Value* low = action.argument("min");
    const Value* high = action.argument("max");
    if (action.module && action.module->is_box_of_walls() && is_written(low) && is_written(high) &&
        low->numbers[2] == high->numbers[2])
      fail(action.where, "these bounds have no depth, so give the {} 'planar = true'", emitter.solver()->module->name);
  }
}

class EmitterReader {
public:
  EmitterReader(const Node& node, const EmitterContext& context, const Emitter* parent)
      : node_(node), context_(context), parent_(parent), problems_(context.values.problems), values_(context.values) {
    emitter_.givens = {{"shape.normal", 3}, {"shape.color", 4}, {"shape.grid", 3}};
    if (parent != nullptr) {
      emitter_.is_local = parent->is_local;
      emitter_.givens.push_back({"event.normal", 3});
      for (const auto& [name, width] : attributes_of(*parent)) emitter_.givens.push_back({"parent." + name, width});
    }
    values_.scope.attributes = attributes_of(emitter_);
    values_.scope.givens = emitter_.givens;
  }

  Emitter read() {
    emitter_.where = emitter_.capacity_where = node_.where;
    Fields fields(node_, problems_);
    fields.read("name", [&](const Node& n) { emitter_.name = n.as_string(); });
    read_emission(fields);
    fields.read("space", [&](const Node& n) { emitter_.is_local = choose<bool>(n, "space", {"world", "local"}); });
    fields.read("attributes", [&](const Node& n) { read_attributes(n); });
    fields.read("lifetime", values_.into(emitter_.lifetime, lifetime_limits));
    fields.read("position", values_.into(emitter_.position));
    fields.read("velocity", values_.into(emitter_.velocity));
    fields.read("inherit_velocity", values_.into(emitter_.inherit_velocity, Type::number));
    fields.read_each("spawn", max_actions, [&](const Node& n) { emitter_.spawn.push_back(read_action(n, true)); });
    fields.read_each("update", max_actions, [&](const Node& n) { emitter_.update.push_back(read_action(n, false)); });
    const auto add_draw = [&](const Node& n) {
      emitter_.draws.push_back(read_draw(n, values_, context_.assets, emitter_));
    };
    if (!fields.read_each("draw", max_draws, add_draw)) add_draw(Node{.where = node_.where});
    emitter_.capacity_is_given = fields.read("capacity", [&](const Node& n) {
      emitter_.capacity = n.as_whole(1, max_capacity);
      emitter_.capacity_where = n.where;
    });
    fields.finish("an emitter", "emitter");
    problems_.collect([&] { check_depth_for_solver(emitter_); });
    return std::move(emitter_);
  }

private:
  void read_emission(Fields& fields) {
    const ValueReader& values = context_.values;
    ValueReader timing = values;
    timing.scope.has_emitter_time = false;
    const auto own = [&](auto use) {
      return [this, use](const Node& n) {
        if (parent_ != nullptr) fail(n.where, "an emitter with a 'trigger' takes all its births from that");
        use(n);
      };
    };
    fields.read("trigger", [&](const Node& n) { read_trigger(n); });
    fields.read("rate", own(values.into(emitter_.rate, rate_limits)));
    fields.read("rate_per_distance", own(values.into(emitter_.rate_per_distance, Type::number, rate_limits)));
    fields.read("delay", own(timing.into(emitter_.delay, not_negative)));
    fields.read("duration", own(timing.into(emitter_.duration, lifetime_limits)));
    fields.read_each("bursts", max_bursts, own([&](const Node& n) { read_burst(n); }));
    fields.read("loop", own([&](const Node& n) {
                  emitter_.loops = n.as_boolean();
                  if (emitter_.loops && node_.find("duration") == nullptr)
                    fail(n.where, "an emitter that loops needs a 'duration'");
                }));
  }

  void read_burst(const Node& node) {
    const ValueReader& values = context_.values;
    Burst& burst = emitter_.bursts.emplace_back();
    Fields fields(node, problems_);
    fields.read("time", values.into(burst.time, not_negative));
    if (lower_bound(burst.time) >= upper_bound(emitter_.duration).value_or(infinity))
      fail(node.where, "this burst would never fire, since its time is not within the emitter's duration");
    fields.require("count", values.into(burst.count, not_negative));
    const bool repeats = fields.read("interval", [&](const Node& n) {
      burst.interval = values.read(n, Type::number, not_negative);
      if (upper_bound(*burst.interval) == 0.0) fail(n.where, "an interval must be above 0");
    });
    fields.read("cycles", [&](const Node& n) {
      if (!repeats) fail(n.key_where, "a burst that has 'cycles' needs an 'interval' between them");
      burst.cycles = values.read(n, Type::count, not_negative);
    });
    fields.finish("a burst");
  }

  void read_trigger(const Node& node) {
    // Whatever kept the parent from being found is on record.
    if (parent_ == nullptr) return;
    ValueReader values = context_.values;
    values.scope.attributes = attributes_of(*parent_);
    values.scope.givens = {{"event.normal", 3}};
    values.scope.parent_is_p = true;
    Trigger& trigger = emitter_.trigger.emplace(Trigger{.where = node.where});
    Fields fields(node, problems_);
    fields.read("emitter", [](const Node&) {});
    fields.require("on", [&](const Node& n) {
      trigger.on = choose<Trigger::On>(n, "event", {"birth", "death", "collision", "life"});
      if (trigger.on == Trigger::On::collision && !parent_->has_colliders())
        fail(n.where, "that emitter has no collider, such as collide_plane, in its 'update'");
    });
    fields.read("count", [&](const Node& n) { trigger.count = n.as_whole(1, max_capacity); });
    fields.read("when", values.into(trigger.when));
    if (trigger.on == Trigger::On::life) {
      const double most = static_cast<double>(wgsl::MAX_EVENTS_PER_PARTICLE) * context_.steps_per_second;
      fields.require("rate", values.into(trigger.rate, {.min = 0, .max = most}));
    } else {
      fields.read("rate", [](const Node& n) { fail(n.key_where, R"(only a trigger on "life" has a 'rate')"); });
    }
    fields.finish("a trigger");
  }

  void read_attributes(const Node& table) {
    if (table.expect(Node::Kind::table).children.size() > max_attributes) {
      fail(table.children[max_attributes].key_where, "an emitter is limited to {} attributes", max_attributes);
    }
    for (const Node& entry : table.children) {
      Value value;
      has_good_attributes_ &= problems_.collect([&] {
        check_name(entry);
        check_attribute_name(entry);
        value.type = values_.natural_type(entry);
        value = values_.read(entry, value.type);
      });
      values_.scope.attributes.push_back({entry.key, width_of(value.type)});
      emitter_.attributes.push_back({entry.key, std::move(value)});
    }
  }

  [[nodiscard]] std::shared_ptr<const Module> find_module(const Node& type, bool in_spawn) const {
    std::vector<std::string> choices{"set"};
    for (const auto& module : context_.modules) {
      const bool belongs = in_spawn ? module->in_spawn : module->in_update;
      if (belongs) choices.push_back(module->name);
      if (module->name != type.text) continue;
      if (!belongs) fail(type.where, "'{}' belongs in '{}'", type.text, in_spawn ? "update" : "spawn");
      return module;
    }
    fail(type.where, "unknown module '{}'{}", type.text, suggestion(type.text, choices));
  }

  /// A user's module as it is compiled for this emitter, whose attributes its types depend on.
  std::shared_ptr<const Module> checked(const std::shared_ptr<const Module>& module) {
    if (std::ranges::count(built_in_modules(), module) > 0) return module;
    const auto [entry, is_new] = checked_modules_.try_emplace(module->name, module);
    // An attribute that has a problem has no true type.
    if (is_new && has_good_attributes_) {
      problems_.collect([&, &known = entry->second] {
        Module copy = *module;
        copy.tokens = check_module(module->tokens, values_.scope);
        known = std::make_shared<const Module>(std::move(copy));
      });
    }
    return entry->second;
  }

  ModuleCall read_action(const Node& node, bool in_spawn) {
    if (node.kind == Node::Kind::string) fail(node.where, R"(a module is a table; write {{ type = "{}" }})", node.text);
    ModuleCall action{.where = node.where};
    Fields fields(node, problems_);
    const Node* type = node.find("type");
    if (type == nullptr)
      fail(node.where, R"(a module needs 'type', as in {{ type = "{}" }})", in_spawn ? "sphere" : "gravity");
    fields.read("type", [](const Node&) {});
    if (type->as_string() == "set") {
      read_assignments(fields, action);
    } else {
      action.module = checked(find_module(*type, in_spawn));
      if (action.is_solver() && emitter_.solver() != nullptr)
        fail(type->where, "this emitter is {} already, and can be only one thing", emitter_.solver()->module->name);
      read_arguments(fields, action);
    }
    fields.read("when", values_.into(action.when, Type::condition));
    fields.finish(fmt::format("'{}'", type->text));
    return action;
  }

  void read_arguments(Fields& fields, ModuleCall& action) {
    for (const Module::Key& key : action.module->keys) {
      Value value = key.fallback.value_or(constant(key.type, {}));
      if (const std::optional<Asset::Kind> kind = key.asset) {
        fields.require(key.name,
                       [&](const Node& n) { value.numbers[0] = context_.assets.add(n, *kind, emitter_.assets); });
      } else if (key.fallback) {
        fields.read(key.name, values_.into(value, key.limits));
      } else {
        fields.require(key.name, values_.into(value, key.limits));
      }
      if (const Value* lower = action.argument(key.at_least); lower != nullptr && is_plainly_below(value, *lower))
        fail(value.where, "'{}' must not be below '{}'", key.name, key.at_least);
      action.arguments.push_back({key.name, std::move(value)});
    }
  }

  void read_assignments(Fields& fields, ModuleCall& action) const {
    const auto assignable = [&](const std::string& name, Type type, const Limits& limits) {
      fields.read(name, [&](const Node& n) { action.arguments.push_back({name, values_.read(n, type, limits)}); });
    };
    assignable("position", Type::vector, {});
    assignable("velocity", Type::vector, {});
    assignable("age", Type::number, not_negative);
    assignable("lifetime", Type::number, lifetime_limits);
    for (const NamedValue& attribute : emitter_.attributes) assignable(attribute.name, attribute.value.type, {});
  }

  const Node& node_;
  const EmitterContext& context_;
  const Emitter* parent_;
  Problems& problems_;
  ValueReader values_;  ///< With the particle in scope.
  Emitter emitter_;
  bool has_good_attributes_ = true;
  std::map<std::string, std::shared_ptr<const Module>> checked_modules_;
};

}  // namespace

Emitter read_emitter(const Node& node, const EmitterContext& context, const Emitter* parent) {
  return EmitterReader(node, context, parent).read();
}

void check_name(const Node& entry) {
  if (!is_plain_name(entry.key) || entry.key.size() > max_name_length) {
    fail(entry.key_where, "a name is a letter and then letters, digits or '_', up to {} in all", max_name_length);
  }
}

}  // namespace mote
