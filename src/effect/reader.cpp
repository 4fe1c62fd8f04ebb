#include "effect/reader.hpp"

#include <algorithm>
#include <bit>
#include <cctype>
#include <cmath>
#include <memory>

#include "effect/animation.hpp"
#include "effect/draw_reader.hpp"
#include "effect/emitter_graph.hpp"
#include "effect/emitter_reader.hpp"
#include "effect/key_table.hpp"
#include "effect/module_call_reader.hpp"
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

std::vector<float> read_constant_param(const Node& node, const ValueReader& values) {
  const bool computed = node.kind == Node::Kind::string && !node.text.starts_with('#');
  const Type type = computed ? Type::number : values.natural_type(node);
  const Numbers numbers = values.read_constant(node, type);
  return {numbers.begin(), numbers.begin() + width_of(type)};
}

AnimatedValue read_param(const Node& entry, const ValueReader& values) {
  check_name(entry);
  AnimatedValue param;
  Limits& limits = param.limits;
  const auto read_default = [&](const Node& n) { param.value = values.read(n, values.natural_type(n), limits); };
  if (entry.kind != Node::Kind::table || entry.find("curve") != nullptr) {
    read_default(entry);
    return param;
  }
  constexpr double largest = std::numeric_limits<float>::max();
  TableReader reader(entry, values.problems);
  reader.read("min", [&](const Node& n) { limits.min = n.as_number(-largest, largest); });
  reader.read("max", [&](const Node& n) { limits.max = n.as_number(std::max(limits.min, -largest), largest); });
  reader.require("default", read_default);
  reader.finish("a param");
  return param;
}

std::vector<ParamInfo> read_params(const Node& table, ValueReader values, Animation& animation) {
  if (table.expect(Node::Kind::table).children.size() > max_params) {
    fail(table.children[max_params].key_where, "an effect is limited to {} params", max_params);
  }
  values.curve_input = "time";
  values.site = ValueReader::Site::param;
  std::vector<ParamInfo> params;
  for (const Node& entry : table.children) {
    AnimatedValue read;
    values.problems.collect([&] { read = read_param(entry, values); });
    const Numbers& numbers = read.value.numbers;
    ParamInfo& param =
        params.emplace_back(ParamInfo{.name = entry.key,
                                      .value = {numbers.begin(), numbers.begin() + width_of(read.value.type)},
                                      .min = static_cast<float>(read.limits.min),
                                      .max = static_cast<float>(read.limits.max),
                                      .is_animated = read.value.form != Value::Form::constant});
    animation.param_names.push_back({param.name, width_of(read.value.type)});
    if (!param.is_animated) continue;
    std::ranges::fill(param.value, std::clamp(0.0F, param.min, param.max));
    read.write({}, param.value.data());
    animation.params.push_back({params.size() - 1, std::move(read)});
  }
  return params;
}

/// Gives the effect its animation, if it has any, and its scene the values that it starts with.
void start_animation(Effect& effect, Animation animation) {
  if (animation.params.empty() && !animation.animates_view()) return;
  animation.warm_up = static_cast<double>(effect.warm_up_steps) / effect.steps_per_second;
  std::vector<glm::vec4> values(effect.params.size());
  for (std::size_t i = 0; i < values.size(); ++i) std::ranges::copy(effect.params[i].value, &values[i].x);
  for (const auto& [index, value] : animation.params)
    value.write({.time = static_cast<float>(animation.warm_up)}, &values[index].x);
  animation.animate(effect.scene, 0, values);
  effect.animation = std::make_shared<const Animation>(std::move(animation));
}

void add_module(const Node& name, EmitterContext& context) {
  const auto module = std::make_shared<const Module>(read_module(context.assets.text(name)));
  const bool repeated = std::ranges::any_of(context.modules, [&](const auto& other) {
    return other->name == module->name && std::ranges::count(built_in_modules(), other) == 0;
  });
  if (repeated || module->name == assignment_type)
    fail(name.where, "there is a module named '{}' already", module->name);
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
  if (format != nullptr && format->as_integer(1, any_whole) > latest_format) {
    fail(format->where, "this file is in format {}, and this version of mote reads up to format {}", format->number,
         latest_format);
  }
}

struct RootState {
  Effect& target;
  ValueReader& values;  ///< The context's.
  EmitterContext& context;
  std::vector<const Node*> emitters;
  const Node* view = nullptr;
  Animation animation;
  bool has_bad_module = false;
};

const KeyTable<RootState>& effect_keys() {
  using Kind = KeyInfo::Kind;
  static const KeyTable<RootState> table{
      {"effect", {{.noun = "an effect", .help = "A mote effect."}}},
      {{Kind::params,
        {.name = "params",
         .help = "Exposed parameters, which hosts and sliders change while it runs; read as params.NAME.",
         .pass = 1},
        [](RootState& s, const Node& n, const KeySpec&) { s.target.params = read_params(n, s.values, s.animation); }},
       {Kind::tables,
        {.name = "emitter", .help = "The populations of particles.", .family = "emitter", .max_entries = max_emitters},
        [](RootState& s, const Node& n, const KeySpec&) { s.emitters.push_back(&n.expect(Node::Kind::table)); }},
       {Kind::table,
        {.name = "view", .help = "How mote's own tools show the effect.", .family = "view"},
        [](RootState& s, const Node& n, const KeySpec&) {
          s.view = &n.expect(Node::Kind::table);
          s.values.raw_colors = s.target.raw_colors = s.target.is_staged && has_raw_tonemap(n);
        }},
       {&Effect::seed, {.name = "seed", .help = "The random seed.", .limits = {0, any_whole}}},
       {&Effect::steps_per_second,
        {.name = "steps_per_second", .help = "The rate of the fixed time step.", .limits = {1, max_steps_per_second}}},
       {Kind::number,
        {.name = "warm_up",
         .help = "Prewarm: seconds that it has run already when it starts.",
         .limits = not_negative,
         .constant = true},
        [](RootState& s, const Node& n, const KeySpec&) {
          s.target.warm_up_steps = read_warm_up(n, s.target.steps_per_second);
        },
        "0"},
       {&Effect::sleep_after,
        {.name = "sleep_after",
         .help = "Seconds that no view has seen an instance, after which it pauses until one does.",
         .limits = not_negative,
         .example = "2",
         .if_absent = "it never sleeps"}},
       {&Effect::lod_distance,
        {.name = "lod_distance",
         .help = "Distance LOD: further than this from every camera, rates and bursts fall with the distance squared.",
         .limits = {1e-6, 1e12},
         .example = "20",
         .if_absent = "they are the same at any distance"}},
       {Kind::files,
        {.name = "modules",
         .help = "WGSL files with modules of your own.",
         .max_entries = max_modules,
         .example = "[]",
         .file = KeyInfo::File::module},
        [](RootState& s, const Node& n, const KeySpec&) {
          if (!s.values.problems.collect([&] { add_module(n, s.context); })) s.has_bad_module = true;
        }},
       // check_format has read it.
       {Kind::count,
        {.name = "format", .help = "The file format.", .limits = {1, latest_format}, .constant = true},
        [](RootState&, const Node&, const KeySpec&) {},
        "1"}}};
  return table;
}

}  // namespace

Effect read_effect(const EffectSource& source) {
  const Location start = open_source(source.name, source.text);
  const Node root = parse_document(start.source->text, start);
  check_format(root);

  Effect effect{.is_staged = source.staged};
  Problems problems;
  Assets assets(source);
  EmitterContext context{.values = {.problems = problems}, .modules = built_in_modules(), .assets = assets};
  RootState state{effect, context.values, context};
  effect_keys().read(state, root);
  if (state.view != nullptr) {
    Node view = *state.view;
    std::erase_if(view.children, [&](const Node& entry) { return !source.has_scenery && entry.key == "solids"; });
    effect.scene = read_scene(view, problems, assets, state.animation);
  }
  // Every use of a broken module would be reported as well.
  if (state.has_bad_module) problems.fail_if_any();

  context.steps_per_second = effect.steps_per_second;
  context.values.scope.params = state.animation.param_names;
  read_emitters(root, state.emitters, context, source.staged && source.has_scenery, effect);
  effect.modules = std::move(context.modules);
  effect.inputs = assets.inputs();
  effect.survey_origin = std::bit_cast<std::array<double, 3>>(assets.survey_origin());
  problems.fail_if_any();
  if (effect.emitters.empty()) fail(start, "an effect needs at least one [[emitter]]");
  remove_disabled_emitters(effect);
  start_animation(effect, std::move(state.animation));
  return effect;
}

Schema schema_with(const ModuleCatalogue& modules) {
  Schema schema;
  effect_keys().describe(schema);
  describe_scene(schema);
  describe_emitter(schema);
  describe_draws(schema);
  describe_modules(schema, modules);
  return schema;
}

Schema value_tables() {
  using Kind = KeyInfo::Kind;
  const auto key = [](Kind kind, const KeySpec& spec) { return describe_key(spec, kind, {}); };
  const KeyInfo times = key(Kind::vector, {.name = "times", .help = "Multiplies it."});
  KeyInfo initial = key(Kind::vector, {.name = "default", .help = "Its value until a host sets it.", .required = true});
  initial.is_animated = true;
  return {
      {.family = "value",
       .is_default = true,
       .help = "A random range.",
       .keys = {key(Kind::vector, {.name = "min", .help = "The low end.", .required = true}),
                key(Kind::vector, {.name = "max", .help = "The high end.", .required = true}), times,
                key(Kind::condition,
                    {.name = "per_channel", .help = "Whether each component is random by itself.", .constant = true})}},
      {.family = "value",
       .is_default = true,
       .help = "A curve or gradient.",
       .keys = {key(Kind::vector, {.name = "curve", .help = "Points of [position, value].", .required = true}),
                key(Kind::number,
                    {.name = "by",
                     .help = "What the curve follows: by default p.age / p.lifetime, or time in [view] and [params]."}),
                describe_choice(0, {.name = "ease",
                                    .help = "How it goes from each point to the next.",
                                    .choices = {ease_names.begin(), ease_names.end()}}),
                times}},
      {.family = "param",
       .is_default = true,
       .help = "A param with a range.",
       .keys = {initial, key(Kind::number, {.name = "min", .help = "The minimum.", .constant = true}),
                key(Kind::number, {.name = "max", .help = "The maximum.", .constant = true})}}};
}

Schema built_in_schema() { return schema_with(built_in_modules()); }

Schema schema_for(const EffectSource& source) {
  // Each step may fail by itself, since the file is being edited.
  Problems ignored;
  Assets assets(source);
  EmitterContext context{.values = {.problems = ignored}, .modules = built_in_modules(), .assets = assets};
  ignored.collect([&] {
    const Location start = open_source(source.name, source.text);
    const Node root = parse_document(start.source->text, start);
    TableReader(root, ignored).read_each("modules", max_modules, [&](const Node& n) { add_module(n, context); });
  });
  return schema_with(context.modules);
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
      std::vector<float> value = read_constant_param(root.children.at(0), {.problems = problems, .raw_colors = raw});
      if (root.children[0].children.size() == 2) value.pop_back();
      if (root.children.size() == 1 && problems.count() == 0) return value;
    } catch (const Failure&) {  // NOLINT(bugprone-empty-catch): the message below is the clearer one.
    }
    fail("'{}' is not a number, a vector such as 1,0.5,0 or a colour such as #ffa640", text);
  });
}

}  // namespace mote
