#include "effect/emitter_reader.hpp"

#include <algorithm>
#include <cmath>

namespace mote {
namespace {

constexpr std::size_t max_attributes = 32;
constexpr std::size_t max_bursts = 256;
constexpr std::size_t max_actions = 64;
constexpr std::size_t max_draws = 16;
constexpr std::size_t max_textures = 64;
constexpr std::size_t max_name_length = 64;
constexpr std::uint32_t max_capacity = 2'000'000'000;
constexpr Limits rate_limits{.min = 0, .max = 4e9};
constexpr Limits lifetime_limits{.min = 0, .infinite = true};

auto into(Value& value, const ValueReader& values, const Limits& limits = {}) {
  return [&value, &values, limits](const Node& node) { value = values.read(node, value.type, limits); };
}

/// In any component, where both are written out.
bool is_plainly_below(const Value& value, const Value& other) {
  const auto written = [](const Value& v) { return v.form == Value::Form::constant && v.where.source; };
  return written(value) && written(other) &&
         !std::equal(value.numbers.begin(), value.numbers.begin() + width_of(value.type), other.numbers.begin(),
                     std::greater_equal());
}

/// The most that can ever be alive. Fails unless the file's numbers say so.
double most_alive(const Emitter& emitter, std::uint32_t steps_per_second) {
  const auto need_capacity = [&](bool needed, std::string_view since) {
    if (needed) fail(emitter.where, "this emitter needs a 'capacity', the most that may be alive, since {}", since);
  };
  const auto bound = [&](const Value& value, std::string_view name) {
    const std::optional<double> most = upper_bound(value);
    need_capacity(!most, fmt::format("{} holds an expression, which could give any number", name));
    return most.value_or(0);
  };
  double most = 0;
  for (const Burst& burst : emitter.bursts) {
    need_capacity(reads_of(burst.time).moment, "a burst whose time moves can fire again");
    most += bound(burst.count, "a burst's count");
  }
  const double rate = bound(emitter.rate, "its rate");
  if (rate == 0) return most;
  const double lifetime = bound(emitter.lifetime, "its lifetime");
  need_capacity(std::isinf(lifetime), "its particles never die");
  for (const char* name : {"lifetime", "age"}) {
    need_capacity(may_write(emitter.spawn, name) || may_write(emitter.update, name),
                  fmt::format("a module may change their {}", name));
  }
  // The dead keep their slots to the end of a step, and rounding can add a birth at either end.
  return most + std::ceil(rate * (lifetime + (1.0 / steps_per_second)) * (1 + 1e-6)) + 2;
}

std::uint32_t turnover_of(const Emitter& emitter, std::uint32_t steps_per_second) {
  if (emitter.lifetime.form == Value::Form::constant && std::isinf(emitter.lifetime.numbers[0])) return 0;
  double most = upper_bound(emitter.rate).value_or(0) / steps_per_second;
  for (const Burst& burst : emitter.bursts) {
    // Nobody has died yet at the very start.
    if (upper_bound(burst.time) != 0.0) most += upper_bound(burst.count).value_or(infinity);
  }
  return static_cast<std::uint32_t>(std::min<double>(std::ceil(most) + 1, emitter.capacity));
}

class EmitterReader {
public:
  EmitterReader(const Node& node, const EmitterContext& context)
      : node_(node), context_(context), problems_(context.values.problems), values_(context.values) {
    values_.scope.attributes = {{"position", 3}, {"velocity", 3}, {"age"}, {"lifetime"}, {"id"}};
  }

  Emitter read() {
    const std::size_t earlier_problems = problems_.count();
    emitter_.where = emitter_.capacity_where = node_.where;
    Fields fields(node_, problems_);
    fields.read("name", [&](const Node& n) { emitter_.name = n.as_string(); });
    fields.read("rate", into(emitter_.rate, context_.values, rate_limits));
    fields.read_each("bursts", max_bursts, [&](const Node& n) { read_burst(n); });
    fields.read("attributes", [&](const Node& n) { read_attributes(n); });
    fields.read("lifetime", into(emitter_.lifetime, values_, lifetime_limits));
    fields.read("position", into(emitter_.position, values_));
    fields.read("velocity", into(emitter_.velocity, values_));
    fields.read_each("spawn", max_actions, [&](const Node& n) { emitter_.spawn.push_back(read_action(n, true)); });
    fields.read_each("update", max_actions, [&](const Node& n) { emitter_.update.push_back(read_action(n, false)); });
    if (!fields.read_each("draw", max_draws, [&](const Node& n) { emitter_.draws.push_back(read_draw(n)); })) {
      emitter_.draws.push_back({.where = node_.where});
    }
    emitter_.capacity_is_given = fields.read("capacity", [&](const Node& n) {
      emitter_.capacity = n.as_whole(1, max_capacity);
      emitter_.capacity_where = n.where;
    });
    fields.finish("an emitter");
    if (emitter_.capacity_is_given) emitter_.turnover = turnover_of(emitter_, context_.steps_per_second);
    if (!emitter_.capacity_is_given && problems_.count() == earlier_problems) work_out_capacity();
    return std::move(emitter_);
  }

private:
  void work_out_capacity() {
    const double most = most_alive(emitter_, context_.steps_per_second);
    if (most > max_capacity) {
      fail(node_.where, "this emitter could have {:.0f} alive, past the limit of {} for a capacity", most,
           max_capacity);
    }
    emitter_.capacity = std::max(static_cast<std::uint32_t>(most), 1U);
  }

  void read_burst(const Node& node) {
    Burst& burst = emitter_.bursts.emplace_back();
    Fields fields(node, problems_);
    fields.read("time", into(burst.time, context_.values, not_negative));
    fields.require("count", into(burst.count, context_.values, not_negative));
    fields.finish("a burst");
  }

  void read_attributes(const Node& table) {
    // Besides the built-in attributes, these are keys of `set` or columns of an export.
    static const auto taken = words_of("position velocity age lifetime id alive type when x y z vx vy vz");
    if (table.expect(Node::Kind::table).children.size() > max_attributes) {
      fail(table.children[max_attributes].key_where, "an emitter is limited to {} attributes", max_attributes);
    }
    for (const Node& entry : table.children) {
      Value value;
      problems_.collect([&] {
        check_name(entry);
        if (std::ranges::count(taken, entry.key) > 0) {
          fail(entry.key_where, "'{}' has a meaning already; give this attribute another name", entry.key);
        }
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

  Action read_action(const Node& node, bool in_spawn) {
    Action action{.where = node.where};
    Fields fields(node, problems_);
    const Node* type = node.find("type");
    if (type == nullptr)
      fail(node.where, R"(a module needs 'type', as in {{ type = "{}" }})", in_spawn ? "sphere" : "gravity");
    fields.read("type", [](const Node&) {});
    if (type->as_string() == "set") {
      read_assignments(fields, action);
    } else {
      action.module = find_module(*type, in_spawn);
      read_arguments(fields, action);
    }
    fields.read("when", [&](const Node& n) { action.when = values_.read(n, Type::condition); });
    fields.finish(fmt::format("'{}'", type->text));
    return action;
  }

  void read_arguments(Fields& fields, Action& action) const {
    for (const Module::Key& key : action.module->keys) {
      Value value = key.fallback.value_or(constant(key.type, {}));
      if (key.fallback) {
        fields.read(key.name, into(value, values_, key.limits));
      } else {
        fields.require(key.name, into(value, values_, key.limits));
      }
      const auto lower = std::ranges::find(action.arguments, key.at_least, &NamedValue::name);
      if (lower != action.arguments.end() && is_plainly_below(value, lower->value))
        fail(value.where, "'{}' must not be below '{}'", key.name, key.at_least);
      action.arguments.push_back({key.name, std::move(value)});
    }
  }

  void read_assignments(Fields& fields, Action& action) const {
    const auto assignable = [&](const std::string& name, Type type, const Limits& limits) {
      fields.read(name, [&](const Node& n) { action.arguments.push_back({name, values_.read(n, type, limits)}); });
    };
    assignable("position", Type::vector, {});
    assignable("velocity", Type::vector, {});
    assignable("age", Type::number, not_negative);
    assignable("lifetime", Type::number, lifetime_limits);
    for (const NamedValue& attribute : emitter_.attributes) assignable(attribute.name, attribute.value.type, {});
  }

  Draw read_draw(const Node& node) {
    Draw draw{.where = node.where};
    Fields fields(node, problems_);
    fields.read("type", [&](const Node& n) { draw.kind = choose<Draw::Kind>(n, "draw", {"billboard", "point"}); });
    fields.read("color", into(draw.color, values_, not_negative));
    fields.read("opacity", into(draw.opacity, values_, not_negative));
    fields.read("blend", [&](const Node& n) {
      if (n.as_string() != "add") fail(n.where, R"(the only blend is "add"; '{}' is not supported)", n.text);
    });
    if (draw.kind == Draw::Kind::billboard) read_billboard(fields, draw);
    fields.finish(draw.kind == Draw::Kind::billboard ? "a draw" : "a draw of points, which are one pixel each");
    return draw;
  }

  void read_billboard(Fields& fields, Draw& draw) const {
    fields.read("size", into(draw.size, values_, not_negative));
    fields.read("size_unit",
                [&](const Node& n) { draw.size_in_pixels = choose<bool>(n, "unit", {"world", "pixels"}); });
    const bool textured = fields.read_each("texture", max_textures,
                                           [&](const Node& n) { draw.textures.push_back(context_.assets.image(n)); });
    if (textured) draw.shape = Draw::Shape::square;
    if (draw.textures.size() > 1) {
      draw.layer = {.form = Value::Form::range, .type = Type::count};
      draw.layer.parts = {constant(Type::count, {0}),
                          constant(Type::count, {static_cast<double>(draw.textures.size() - 1)})};
    }
    fields.read("layer", [&](const Node& n) {
      if (!textured) fail(n.key_where, "'layer' picks from the list in 'texture', and this draw has none");
      const double last = draw.textures.empty() ? infinity : static_cast<double>(draw.textures.size() - 1);
      draw.layer = values_.read(n, Type::count, {.min = 0, .max = last});
    });
    fields.read("shape",
                [&](const Node& n) { draw.shape = choose<Draw::Shape>(n, "shape", {"soft", "disc", "square"}); });
  }

  const Node& node_;
  const EmitterContext& context_;
  Problems& problems_;
  ValueReader values_;  ///< With the particle in scope.
  Emitter emitter_;
};

}  // namespace

Emitter read_emitter(const Node& node, const EmitterContext& context) { return EmitterReader(node, context).read(); }

void check_name(const Node& entry) {
  if (!is_plain_name(entry.key) || entry.key.size() > max_name_length) {
    fail(entry.key_where, "a name is a letter and then letters, digits or '_', up to {} in all", max_name_length);
  }
}

}  // namespace mote
