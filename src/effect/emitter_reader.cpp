#include "effect/emitter_reader.hpp"

#include <algorithm>

#include "effect/capacity.hpp"
#include "effect/draw_reader.hpp"
#include "effect/implied_births.hpp"
#include "effect/key_table.hpp"
#include "effect/module_call_reader.hpp"
#include "effect/strands.hpp"
#include "wgsl/particles.hpp"

namespace mote {
namespace {

constexpr std::size_t max_attributes = 32;
constexpr std::size_t max_bursts = 256;
constexpr std::size_t max_module_calls = 64;
constexpr std::size_t max_draws = 16;
constexpr std::size_t max_reports = 2;
constexpr std::size_t max_name_length = 64;
constexpr Limits rate_limits{.min = 0, .max = 4e9};
constexpr Limits capacity_limits{.min = 1, .max = max_capacity};

struct EmitterState {
  Emitter& target;
  ValueReader values;  ///< With the particle in scope.
  const Node& table;
  const EmitterContext& context;
  const Emitter* parent;
  ModuleCallReader calls;
};

template <class T>
struct EmitterPartState {
  T& target;
  ValueReader values;
  const EmitterState& emitter;
};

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
    if (std::ranges::count(split_words(names), entry.key) > 0)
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

const KeyTable<EmitterPartState<Burst>>& burst_keys() {
  using State = EmitterPartState<Burst>;
  static const KeyTable<State> table{
      {"burst", {{.noun = "a burst", .help = "Many births at one instant."}}},
      {{&Burst::time, {.name = "time", .help = "In seconds from the emitter's start.", .limits = not_negative}},
       {&Burst::count,
        {.name = "count", .help = "Births.", .limits = not_negative, .example = "1000", .required = true}},
       {&Burst::interval,
        {.name = "interval",
         .help = "Seconds until it fires again.",
         .limits = not_negative,
         .example = "1",
         .if_absent = "fires once"},
        [](State& s, const Node& n) {
          if (s.target.interval && upper_bound(*s.target.interval) == 0.0) fail(n.where, "an interval must be above 0");
        }},
       {&Burst::cycles,
        {.name = "cycles",
         .help = "How often it fires in all.",
         .limits = not_negative,
         .example = "3",
         .if_absent = "endless"}}}};
  return table;
}

const KeyTable<EmitterPartState<Trigger>>& trigger_keys() {
  using State = EmitterPartState<Trigger>;
  static const KeyTable<State> table{
      {"trigger",
       {{.noun = "a trigger", .help = "Makes this a sub-emitter, whose births are another emitter's events."}}},
      // The parent has been found already, by read_emitters.
      {{KeyInfo::Kind::text,
        {.name = "emitter", .help = "The parent's name.", .example = R"("emitter0")", .required = true},
        [](State&, const Node&, const KeySpec&) {}},
       {&Trigger::on,
        {.name = "on",
         .help = "The parent's event.",
         .choices = {"birth", "death", "collision", "life"},
         .noun = "event",
         .example = R"("death")",
         .required = true},
        [](State& s, const Node& n) {
          if (s.target.on == Trigger::On::collision && !s.emitter.parent->has_colliders())
            fail(n.where, "that emitter has no collider, such as collide_plane, in its 'update'");
        }},
       {&Trigger::count, {.name = "count", .help = "Births at each event.", .limits = capacity_limits}},
       {KeyInfo::Kind::number,
        {.name = "rate",
         .help = R"(Required on "life": events a second, for each parent.)",
         .limits = not_negative,
         .example = "30"},
        [](State& s, const Node& n, const KeySpec& spec) {
          if (s.target.on != Trigger::On::life) fail(n.key_where, R"(only a trigger on "life" has a 'rate')");
          const double limit = static_cast<double>(wgsl::MAX_EVENTS_PER_PARTICLE) * s.emitter.context.steps_per_second;
          s.target.rate = s.values.read(n, Type::number, {spec.limits.min, limit});
        }},
       {&Trigger::when, {.name = "when", .help = "Only events for which this holds."}}}};
  return table;
}

const KeyTable<EmitterPartState<Trigger>>& report_keys() {
  using State = EmitterPartState<Trigger>;
  static const KeyTable<State> table{
      {"report", {{.noun = "a report", .help = "Events that are delivered to the host."}}},
      {{KeyInfo::Kind::choice,
        {.name = "on",
         .help = "A particle's event.",
         .choices = {"death", "collision"},
         .noun = "event",
         .example = R"("death")",
         .required = true},
        [](State& s, const Node& n, const KeySpec& spec) {
          s.target.on = read_choice(n, spec) == 0 ? Trigger::On::death : Trigger::On::collision;
          if (s.target.on == Trigger::On::collision && !s.emitter.target.has_colliders())
            fail(n.where, "this emitter has no collider, such as collide_plane, in its 'update'");
          if (std::ranges::count(s.emitter.target.reports, s.target.on, &Trigger::on) > 0)
            fail(n.where, "this event is reported already; join the two conditions with '||'");
        }},
       {&Trigger::when, {.name = "when", .help = "Only events for which this holds."}}}};
  return table;
}

void read_report(EmitterState& state, const Node& node, const KeySpec& /*spec*/) {
  Trigger trigger{.where = node.where};
  EmitterPartState<Trigger> report{trigger, state.values, state};
  report.values.scope.birth_inputs = {{"event.normal", 3}};
  report_keys().read(report, node);
  state.target.reports.push_back(std::move(trigger));
}

void refuse_if_triggered(EmitterState& state, const Node& node) {
  if (state.parent != nullptr) fail(node.where, "a sub-emitter spawns only by its 'trigger'");
}

void read_burst(EmitterState& state, const Node& node, const KeySpec& /*spec*/) {
  refuse_if_triggered(state, node);
  EmitterPartState<Burst> burst{state.target.bursts.emplace_back(), state.context.values, state};
  burst_keys().read(burst, node);
  if (const Node* cycles = node.find("cycles"); cycles != nullptr && node.find("interval") == nullptr)
    fail(cycles->key_where, "a burst that has 'cycles' needs an 'interval' between them");
  if (lower_bound(burst.target.time) >= upper_bound(state.target.duration).value_or(infinity))
    fail(node.where, "this burst would never fire, since its time is not within the emitter's duration");
}

void read_trigger(EmitterState& state, const Node& node, const KeySpec& /*spec*/) {
  // Whatever kept the parent from being found has been reported.
  if (state.parent == nullptr) return;
  EmitterPartState<Trigger> trigger{state.target.trigger.emplace(Trigger{.where = node.where}), state.context.values,
                                    state};
  trigger.values.scope.attributes = attributes_of(*state.parent);
  trigger.values.scope.birth_inputs = {{"event.normal", 3}};
  trigger.values.scope.parent_is_p = true;
  trigger_keys().read(trigger, node);
  if (trigger.target.on == Trigger::On::life && node.find("rate") == nullptr)
    fail(node.where, "a trigger needs 'rate'");
}

void read_attributes(EmitterState& state, const Node& table, const KeySpec& /*spec*/) {
  if (table.expect(Node::Kind::table).children.size() > max_attributes)
    fail(table.children[max_attributes].key_where, "an emitter is limited to {} attributes", max_attributes);
  for (const Node& entry : table.children) {
    Value value;
    const bool is_good = state.values.problems.collect([&] {
      check_name(entry);
      check_attribute_name(entry);
      value.type = state.values.natural_type(entry);
      value = state.values.read(entry, value.type);
    });
    if (!is_good) state.calls.skip_type_checks();
    state.values.scope.attributes.push_back({entry.key, width_of(value.type)});
    state.target.attributes.push_back({entry.key, std::move(value)});
  }
}

void add_draw(EmitterState& state, const Node& node, const KeySpec& /*spec*/) {
  state.target.draws.push_back(read_draw(node, state.values, state.context.assets, state.target, state.calls));
}

const KeyTable<EmitterState>& emitter_keys() {
  using Kind = KeyInfo::Kind;
  using enum KeySpec::Reads;
  static const KeyTable<EmitterState> table{
      {"emitter", {{.noun = "an emitter", .help = "A population of particles."}}},
      {{&Emitter::name,
        {.name = "name",
         .help = "It seeds the emitter's random numbers too.",
         .example = R"("sparks")",
         .if_absent = "emitter0, emitter1 and so on"}},
       {&Emitter::is_enabled,
        {.name = "enabled", .help = "A disabled emitter, and all that it triggers, is left out and costs nothing."}},
       {&Emitter::rate,
        {.name = "rate", .help = "Births a second.", .limits = rate_limits, .reads = emitter},
        refuse_if_triggered},
       {&Emitter::rate_per_distance,
        {.name = "rate_per_distance",
         .help = "Births for each unit that it moves.",
         .limits = rate_limits,
         .reads = emitter,
         .example = "100"},
        refuse_if_triggered},
       {&Emitter::delay,
        {.name = "delay", .help = "Seconds before it starts.", .limits = not_negative, .reads = no_emitter_time},
        refuse_if_triggered},
       {&Emitter::duration,
        {.name = "duration",
         .help = "Seconds that it emits for.",
         .limits = lifetime_limits,
         .reads = no_emitter_time,
         .example = "2"},
        refuse_if_triggered},
       {&Emitter::loops,
        {.name = "loop", .help = "Starts again after its duration."},
        [](EmitterState& s, const Node& n) {
          refuse_if_triggered(s, n);
          if (s.target.loops && s.table.find("duration") == nullptr)
            fail(n.where, "an emitter that loops needs a 'duration'");
        }},
       {&Emitter::capacity,
        {.name = "capacity",
         .help = "The most particles alive at once.",
         .limits = capacity_limits,
         .example = "100000",
         .if_absent = "computed, where it can be"},
        [](EmitterState& s, const Node& n) { s.target.capacity_where = n.where; }},
       {&Emitter::is_local,
        {.name = "space",
         .help = "The simulation space. Local particles move with the instance.",
         .choices = {"world", "local"},
         .example = R"("world")",
         .if_absent = "its parent's, or world"}},
       {&Emitter::is_scenery,
        {.name = "scenery",
         .help = "It is part of the setting, like the solids: a host with its own scene leaves it out."}},
       {&Emitter::lifetime, {.name = "lifetime", .help = "In seconds; inf never dies.", .limits = lifetime_limits}},
       {&Emitter::position, {.name = "position", .help = "At birth. Spawn shapes add to it."}},
       {&Emitter::velocity, {.name = "velocity", .help = "At birth. Spawn modules add to it."}},
       {&Emitter::inherit_velocity,
        {.name = "inherit_velocity",
         .help = "The fraction of the velocity of the emitter, or of the parent, and of an animated surface, that is "
                 "added at birth.",
         .example = "1"}},
       {Kind::table,
        {.name = "trigger",
         .help = "Makes this a sub-emitter of another.",
         .family = "trigger",
         .example = R"({ emitter = "emitter0", on = "death" })"},
        read_trigger},
       {Kind::tables,
        {.name = "bursts", .help = "Many births at one instant.", .family = "burst", .max_entries = max_bursts},
        read_burst},
       {Kind::attributes,
        {.name = "attributes", .help = "Your own per-particle values, set at birth and read as p.NAME.", .pass = -1},
        read_attributes},
       {Kind::tables,
        {.name = "spawn",
         .help = "Modules that run at birth, in order.",
         .family = "spawn",
         .max_entries = max_module_calls},
        [](EmitterState& s, const Node& n, const KeySpec&) {
          s.target.spawn.push_back(s.calls.read(n, true, s.values));
        }},
       {Kind::tables,
        {.name = "update",
         .help = "Modules that run in every step.",
         .family = "update",
         .max_entries = max_module_calls},
        [](EmitterState& s, const Node& n, const KeySpec&) {
          s.target.update.push_back(s.calls.read(n, false, s.values));
          if (s.target.update.back().places_strands()) declare_strands(s.target, s.target.update.back(), s.values);
        }},
       {Kind::tables,
        {.name = "report",
         .help = "The collisions and deaths that the host is told of.",
         .family = "report",
         .max_entries = max_reports},
        read_report},
       {Kind::tables,
        {.name = "draw",
         .help = "How the particles are rendered.",
         .family = "draw",
         .max_entries = max_draws,
         .if_absent = "one billboard"},
        add_draw}}};
  return table;
}

}  // namespace

Emitter read_emitter(const Node& node, const EmitterContext& context, const Emitter* parent) {
  Emitter emitter{.capacity_is_given = node.find("capacity") != nullptr,
                  .birth_inputs = {{"shape.normal", 3}, {"shape.color", 4}, {"shape.grid", 3}},
                  .where = node.where,
                  .capacity_where = node.where};
  if (parent != nullptr) {
    emitter.is_local = parent->is_local;
    emitter.birth_inputs.push_back({"event.normal", 3});
    for (const auto& [name, width] : attributes_of(*parent)) emitter.birth_inputs.push_back({"parent." + name, width});
  }
  EmitterState state{emitter, context.values, node, context, parent, {context.modules, context.assets, emitter}};
  state.values.scope.attributes = attributes_of(emitter);
  state.values.scope.birth_inputs = emitter.birth_inputs;
  emitter_keys().read(state, node);
  if (node.find("draw") == nullptr) add_draw(state, Node{.where = node.where}, {});
  imply_births(emitter, node);
  if (emitter.strand_length > 1) imply_strand_defaults(emitter, state.values);
  state.values.problems.collect([&] { check_depth_for_solver(emitter); });
  return emitter;
}

void describe_emitter(Schema& schema) {
  emitter_keys().describe(schema).starter = {{"rate", "1000"}, {"spawn", R"([{ type = "radial_velocity" }])"}};
  burst_keys().describe(schema);
  trigger_keys().describe(schema);
  report_keys().describe(schema);
}

void check_name(const Node& entry) {
  if (!is_simple_identifier(entry.key) || entry.key.size() > max_name_length) {
    fail(entry.key_where, "a name is a letter and then letters, digits or '_', up to {} in all", max_name_length);
  }
}

}  // namespace mote
