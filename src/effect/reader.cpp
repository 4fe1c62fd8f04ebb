#include "effect/reader.hpp"

#include <algorithm>
#include <cctype>
#include <cmath>

#include "effect/emitter_graph.hpp"
#include "effect/emitter_reader.hpp"
#include "effect/scene_reader.hpp"

namespace mote {
namespace {

constexpr std::uint32_t latest_format = 1;
constexpr std::size_t max_emitters = 64;
constexpr std::size_t max_params = 64;
constexpr std::size_t max_modules = 64;
constexpr std::uint32_t max_steps_per_second = 10'000;
constexpr std::uint32_t max_warm_up_steps = 1800;
constexpr std::uint32_t any_whole = std::numeric_limits<std::uint32_t>::max();

std::vector<float> read_param_value(const Node& node, const ValueReader& values, const Limits& limits) {
  const bool computed = node.kind == Node::Kind::string && !node.text.starts_with('#');
  const Type type = computed ? Type::number : values.natural_type(node);
  const Numbers numbers = values.read_constant(node, type, limits);
  return {numbers.begin(), numbers.begin() + width_of(type)};
}

void read_param(ParamInfo& param, const Node& entry, const ValueReader& values) {
  check_name(entry);
  if (entry.kind != Node::Kind::table) {
    param.value = read_param_value(entry, values, {});
    return;
  }
  constexpr double largest = std::numeric_limits<float>::max();
  Limits limits;
  Fields fields(entry, values.problems);
  fields.read("min", [&](const Node& n) { limits.min = n.as_number(-largest, largest); });
  fields.read("max", [&](const Node& n) { limits.max = n.as_number(std::max(limits.min, -largest), largest); });
  fields.require("default", [&](const Node& n) { param.value = read_param_value(n, values, limits); });
  fields.finish("a param");
  param.min = static_cast<float>(limits.min);
  param.max = static_cast<float>(limits.max);
}

std::vector<ParamInfo> read_params(const Node& table, const ValueReader& values) {
  if (table.expect(Node::Kind::table).children.size() > max_params) {
    fail(table.children[max_params].key_where, "an effect is limited to {} params", max_params);
  }
  std::vector<ParamInfo> params;
  for (const Node& entry : table.children) {
    ParamInfo& param = params.emplace_back(ParamInfo{.name = entry.key, .value = {0}});
    values.problems.collect([&] { read_param(param, entry, values); });
  }
  return params;
}

void add_module(const Node& name, EmitterContext& context) {
  const auto module = std::make_shared<const Module>(read_module(context.assets.text(name)));
  const bool repeated = std::ranges::any_of(context.modules, [&](const auto& other) {
    return other->name == module->name && std::ranges::count(built_in_modules(), other) == 0;
  });
  if (repeated || module->name == "set") fail(name.where, "there is a module named '{}' already", module->name);
  // The user's module hides a built-in one of its name, so that new built-in modules break no file.
  std::erase_if(context.modules, [&](const auto& other) { return other->name == module->name; });
  context.modules.push_back(module);
}

std::uint32_t read_warm_up(const Node& node, std::uint32_t steps_per_second) {
  const double steps = std::round(node.as_number(0, infinity) * steps_per_second);
  if (steps > max_warm_up_steps) {
    fail(node.where, "a warm-up is limited to {} steps, which is {} s here", max_warm_up_steps,
         static_cast<double>(max_warm_up_steps) / steps_per_second);
  }
  return static_cast<std::uint32_t>(steps);
}

/// Before anything else, since a later format's keys would all look like mistakes.
void check_format(const Node& root) {
  const Node* format = root.find("format");
  if (format != nullptr && format->as_whole(1, any_whole) > latest_format) {
    fail(format->where, "this file is in format {}, and this version of mote reads up to format {}", format->number,
         latest_format);
  }
}

}  // namespace

Effect read_effect(const EffectSource& source) {
  const Location start = open_source(source.name, source.text);
  const Node root = parse_document(start.source->text, start);
  check_format(root);

  Effect effect;
  Problems problems;
  Assets assets(source);
  Fields fields(root, problems);
  fields.read("format", [](const Node&) {});
  fields.read("seed", [&](const Node& n) { effect.seed = n.as_whole(0, any_whole); });
  fields.read("steps_per_second",
              [&](const Node& n) { effect.steps_per_second = n.as_whole(1, max_steps_per_second); });
  fields.read("warm_up", [&](const Node& n) { effect.warm_up_steps = read_warm_up(n, effect.steps_per_second); });
  fields.read("view", [&](const Node& n) { effect.scene = read_scene(n, problems, assets); });
  effect.is_staged = source.staged;
  effect.raw_colors = source.staged && effect.scene.tonemap == Tonemap::raw;

  EmitterContext context{.values = {.problems = problems, .raw_colors = effect.raw_colors},
                         .modules = built_in_modules(),
                         .assets = assets,
                         .steps_per_second = effect.steps_per_second};
  fields.read("params", [&](const Node& n) { effect.params = read_params(n, context.values); });
  for (const ParamInfo& param : effect.params) {
    context.values.scope.params.push_back({param.name, static_cast<int>(param.value.size())});
  }
  const std::size_t earlier_problems = problems.count();
  fields.read_each("modules", max_modules, [&](const Node& n) { add_module(n, context); });
  // Every use of a broken module would be reported as well.
  if (problems.count() > earlier_problems) problems.fail_if_any();

  std::vector<const Node*> emitters;
  fields.read_each("emitter", max_emitters, [&](const Node& n) { emitters.push_back(&n.expect(Node::Kind::table)); });
  read_emitters(emitters, context, effect);
  fields.finish("an effect", "effect");
  effect.modules = std::move(context.modules);
  problems.fail_if_any();
  if (effect.emitters.empty()) fail(start, "an effect needs at least one [[emitter]]");
  return effect;
}

Diagnostics check_effect(const EffectSource& source) {
  return attempt([&] { read_effect(source); }).problems();
}

bool is_toml(std::string_view text) {
  return static_cast<bool>(attempt([&] {
    const Location start = open_source("", text);
    parse_document(start.source->text, start);
  }));
}

Result<std::vector<float>> parse_param(std::string_view text, bool raw) {
  return attempt([&] {
    // TOML wants a digit before every point.
    std::string typed;
    for (const char c : text) {
      if (c == '.' && (typed.empty() || std::isdigit(static_cast<unsigned char>(typed.back())) == 0)) typed += '0';
      typed += c;
    }
    std::string toml = fmt::format("value = {}", typed);
    if (text.starts_with('#')) {
      toml = fmt::format("value = '{}'", typed);
    } else if (!text.starts_with('[') && text.find(',') != std::string_view::npos) {
      toml = fmt::format("value = [{}]", typed);
    }
    try {
      Problems problems;
      const Node root = parse_document(toml, {});
      std::vector<float> value = read_param_value(root.children.at(0), {.problems = problems, .raw_colors = raw}, {});
      if (root.children[0].children.size() == 2) value.pop_back();
      if (root.children.size() == 1 && problems.count() == 0) return value;
    } catch (const Failure&) {  // NOLINT(bugprone-empty-catch): the message below is the clearer one.
    }
    fail("'{}' is not a number, a vector such as 1,0.5,0 or a colour such as #ffa640", text);
  });
}

}  // namespace mote
