#include "compile/program.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "base/math.hpp"
#include "compile/behaviour.hpp"
#include "compile/bounds.hpp"
#include "compile/grid_topology.hpp"
#include "compile/layout.hpp"
#include "compile/spin.hpp"
#include "compile/triggers.hpp"
#include "wgsl/assets.hpp"
#include "wgsl/particles.hpp"

namespace mote {
namespace {

constexpr PackedRow stored_arrays{.buffer = "state", .first = fixed_arrays, .stride = "BLOCK_SLOTS"};

void declare_params(Code& code, const Effect& effect) {
  const bool sweeps = effect.interpolates_inputs();
  std::vector<std::pair<std::string, std::size_t>> members;
  members.reserve(effect.params.size());
  for (const ParamInfo& param : effect.params) members.emplace_back(escape_reserved(param.name), param.value.size());
  // No param can have this name. It also keeps the struct from being empty.
  if (sweeps || members.empty()) members.emplace_back("_pointer", 3);

  code.line("const PARAM_SETS = {}u;\n", sweeps ? 3 : 1);
  code.line("struct Params {{");
  for (const auto& [name, width] : members)
    code.line("  @align(16) {}: {},", name, width == 1 ? "f32" : fmt::format("vec{}f", width));
  code.line("}}\n");
  code.line("fn mix_params(a: Params, b: Params, t: f32) -> Params {{\n  var mixed = a;");
  for (const auto& [name, width] : members) code.line("  mixed.{0} += (b.{0} - a.{0}) * t;", name);
  code.line("  return mixed;\n}}\n");
  code.line("fn interpolated_pointer() -> vec3f {{\n  return {};\n}}\n",
            sweeps ? "params._pointer" : "table.inputs.pointer");
}

void declare_particle(Code& code, const Emitter& emitter) {
  constexpr std::string_view built_in =
      "  position: vec3f,\n  velocity: vec3f,\n  age: f32,\n  lifetime: f32,\n  id: u32,";
  code.line("struct Particle {{\n{}\n  alive: bool,", built_in);
  for (const NamedValue& attribute : emitter.attributes)
    code.line("  {}: {},", escape_reserved(attribute.name), wgsl_type(attribute.value.type));
  code.line("}}\n\nstruct Parent {{");
  if (!emitter.trigger) code.line("{}", built_in);
  for (const Variable& input : emitter.birth_inputs) {
    constexpr std::string_view prefix = "parent.";
    if (input.name.starts_with(prefix))
      code.line("  {}: {},", escape_reserved(input.name.substr(prefix.size())), wgsl_type(type_of(input)));
  }
  code.line("}}\n");
}

void declare_loading(Code& code, ValueWriter& values, const Layout& layout) {
  Code derivations;
  for (const Layout::Attribute& attribute : layout.attributes) {
    if (attribute.word) continue;
    values.declare(code, initial_name(attribute.name), *attribute.initial);
    derivations.line("  p.{} = {}(p);", escape_reserved(attribute.name), initial_name(attribute.name));
  }
  code.line(
      "fn load_attributes(particle: Particle, at: u32, stored_origin: vec3f) -> Particle {{\n  var p = particle;");
  write_loads(code, layout.stored, stored_arrays);
  code.append(derivations);
  code.line("  return p;\n}}\n");
}

void declare_storing(Code& code, const Layout& layout) {
  std::vector<std::string> stored{"0.0"};
  std::vector<std::string> derived{"0.0"};
  for (const Layout::Attribute& attribute : layout.attributes) {
    // A lifetime may be infinite, so it is checked separately.
    if (attribute.name == "lifetime") continue;
    std::ranges::copy(components_of({"p." + attribute.name, attribute.initial->type}),
                      std::back_inserter(attribute.word ? stored : derived));
  }
  code.line("fn store_attributes(p: Particle, at: u32) {{");
  write_stores(code, layout.stored, stored_arrays);
  code.line("}}\n");
  // The step detects NaN and infinity in any attribute through these sums.
  code.line("fn stored_sum(p: Particle) -> f32 {{\n  return {};\n}}\n", fmt::join(stored, " + "));
  code.line("fn derived_sum(p: Particle) -> f32 {{\n  return {};\n}}\n", fmt::join(derived, " + "));
}

void declare_emission(Code& code, ValueWriter& values, const Emitter& emitter) {
  const Value per_distance = emitter.rate_per_distance.value_or(constant(Type::number, {0}));
  const double per_event = emitter.trigger ? emitter.trigger->count : 1;
  values.declare(code, "emitter_rate", emitter.rate);
  values.declare(code, "emitter_rate_per_distance", per_distance);
  values.declare(code, "births_per_event", constant(Type::count, {per_event}));
  values.declare(code, initial_name("position"), emitter.position);

  bool timing_varies = reads_of(emitter.delay).is_time_varying || reads_of(emitter.duration).is_time_varying;
  Code cases;
  for (std::size_t i = 0; i < emitter.bursts.size(); ++i) {
    const Burst& burst = emitter.bursts[i];
    const auto term = [&](std::string_view key, const Value& value) {
      const std::string name = fmt::format("burst{}_{}", i, key);
      values.declare(code, name, value);
      timing_varies |= key != "count" && reads_of(value).is_time_varying;
      return name + "(Particle())";
    };
    std::vector terms{term("time", burst.time), term("count", burst.count)};
    terms.push_back(burst.interval ? term("interval", *burst.interval) : "LARGE_FLOAT");
    terms.push_back(burst.interval ? term("cycles", burst.cycles) : "1u");
    cases.line("    case {}u: {{ return Burst({}); }}", i, fmt::join(terms, ", "));
  }
  code.line("const NEEDS_EMITTER_MOTION = {};", emitter.needs_emitter_motion());
  code.line("const RATE_IS_CONSTANT = {};",
            !reads_of(emitter.rate).is_time_varying && !reads_of(per_distance).is_time_varying);
  code.line("const RATE_READS_CLOCK = {};", emitter.rate_reads_clock());
  code.line("const TIMING_IS_CONSTANT = {};", !timing_varies);
  code.line("const BURST_COUNT = {}u;\n", emitter.bursts.size());
  declare_switch(code, "burst(index: u32)", "Burst", cases);
}

std::vector<std::string> declare_columns(Code& code, const Emitter& emitter) {
  std::vector<std::string> columns{"x", "y", "z", "vx", "vy", "vz", "age", "lifetime"};
  std::vector<std::string> cells{"p.position.x", "p.position.y", "p.position.z", "p.velocity.x",
                                 "p.velocity.y", "p.velocity.z", "p.age",        "p.lifetime"};
  for (const auto& [name, value] : emitter.attributes) {
    const int width = width_of(value.type);
    std::ranges::copy(components_of({"p." + name, value.type}), std::back_inserter(cells));
    for (const char letter : std::string_view(value.type == Type::vector ? "xyz" : "rgba").substr(0, width)) {
      columns.push_back(width > 1 ? fmt::format("{}.{}", name, letter) : name);
    }
  }
  code.line("const COLUMN_COUNT = {}u;\n", columns.size());
  code.line("fn columns(p: Particle) -> array<f32, COLUMN_COUNT> {{\n  return array({});\n}}\n",
            fmt::join(cells, ", "));
  return columns;
}

/// Whether a step would change nothing but the ages, if no particle has a velocity.
bool can_rest(const Emitter& emitter) {
  return emitter.update.empty() && emitter.reports.empty() && stored_spins(emitter).empty() &&
         !drawn_radius_varies(emitter);
}

Storage storage_for(const Emitter& emitter, std::optional<Storage> earlier) {
  // Spare slots can be as many again.
  constexpr std::uint32_t max_small_capacity = wgsl::SMALL_EMITTER_BLOCKS * wgsl::BLOCK_SLOTS / 2;
  if (emitter.has_interactions()) return Storage::double_buffered;
  if (emitter.capacity <= max_small_capacity && !emitter.grows_with_input() &&
      earlier.value_or(Storage::small) == Storage::small)
    return Storage::small;
  const bool in_place = emitter.is_undying() && earlier.value_or(Storage::in_place) == Storage::in_place;
  return in_place ? Storage::in_place : Storage::double_buffered;
}

void declare_constants(Code& code, const Effect& effect, const Emitter& emitter, const Layout& layout,
                       const Program& program) {
  const bool writes_age = may_write(emitter.update, "age");
  const bool death_is_predictable = !writes_age && !may_write(emitter.update, "lifetime");
  code.line("const STEPS_PER_SECOND = {}.0f;", effect.steps_per_second);
  code.line("const MAX_MEMBERS = {}u;", program.max_members);
  code.line("const HAS_DISTANCE_LOD = {};", effect.lod_distance && !emitter.topology && !emitter.has_interactions());
  code.line("const STATE_ARRAYS = {}u;", program.arrays);
  code.line("const FIRST_EVENT_RECORD_ARRAY = {}u;", layout.arrays);
  code.line("const LOCAL_SPACE = {};", emitter.is_local);
  code.line("const IS_TRIGGERED = {};", emitter.trigger.has_value());
  code.line("const APPLIES_INSTANCE_TRANSFORM = {};", !emitter.is_local && !emitter.trigger);
  code.line("const HAS_INTERACTIONS = {};", emitter.has_interactions());
  code.line("const QUERIES_NEIGHBOURS = {};", emitter.queries_neighbours());
  code.line("const HAS_SOLVER = {};", emitter.solver() != nullptr);
  code.line("const STRAND_LENGTH = {}u;", emitter.strand_length);
  const bool in_place = program.storage == Storage::in_place;
  code.line("const IN_PLACE = {};", in_place);
  code.line("const ATTRIBUTES_ARE_FIXED = {};", are_attributes_fixed(emitter, layout));
  code.line("const CAN_REST = {};", in_place && program.event_outputs.empty() && can_rest(emitter));
  code.line("const MORPHS = {}u;", emitter.morphs());
  if (emitter.morphs() > 0) code.line("const PAIRING_ENTRY = {}u;", directory_offset(effect, &emitter));
  code.line("const RAW_COLORS = {};", effect.raw_colors);
  code.line("const HAS_INPUTS = {};", emitter.input_mask() != 0);
  code.line("const HAS_SKINS = {};", std::ranges::any_of(emitter.assets, [](const Asset& a) { return !!a.skin; }));
  code.line("const LOOPS = {};", emitter.loops);
  code.line("const HAS_COLLIDERS = {};", emitter.has_colliders());
  code.line("const HAS_CREASES = {};", emitter.has_creases());
  code.line("const MODULES_WRITE_AGE = {};", writes_age);
  code.line("const DEATH_IS_PREDICTABLE = {};", death_is_predictable);
  code.line("const MODULES_MAY_KILL = {};", !death_is_predictable || may_write(emitter.update, "alive"));
  const bool would_show_gaps = !program.event_outputs.empty() || !emitter.reports.empty() ||
                               emitter.has_interactions() || std::ranges::any_of(emitter.draws, &Draw::is_joined);
  code.line("const MAY_BE_THINNED = {};", death_is_predictable && !would_show_gaps);
  code.line("const IDENTITY_COUNT = {}u;", program.identity.size());
  code.line("const TUNABLE_COUNT = {}u;\n", program.tunables.size());
}

/// Those of its sub-emitters, and then its reports.
std::vector<const Trigger*> triggers_of(const Emitter& emitter, std::span<const Emitter* const> children) {
  std::vector<const Trigger*> triggers;
  for (const Emitter* child : children) triggers.push_back(&child->required_trigger());
  for (const Trigger& report : emitter.reports) triggers.push_back(&report);
  return triggers;
}

/// Events are routed between pools whose rows correspond, and only sprites and points need no sort or hardware draw of
/// their own. So other emitters keep their pools to themselves.
std::uint32_t max_members_of(const Emitter& emitter, const Program& program) {
  constexpr std::size_t max_members = 64;
  const auto is_sprite = [](const Draw& draw) { return !draw.is_surface() && !draw.is_joined(); };
  if (program.storage != Storage::small || emitter.trigger || !program.event_outputs.empty() ||
      emitter.has_instance_assets() || !std::ranges::all_of(emitter.draws, is_sprite))
    return 1;
  return static_cast<std::uint32_t>(
      std::min(max_members, max_tunables / std::max(program.tunables.size(), program.identity.size())));
}

Code culling_constants(const Effect& effect, const Emitter& emitter) {
  Code code;
  code.line("const LOCAL_SPACE = {};", emitter.is_local);
  code.line("const PARAM_VECTORS = {}u;", (effect.interpolates_inputs() ? 3 : 1) * param_vectors(effect));
  return code;
}

std::vector<Variable> stored_by(const Emitter& emitter, const Layout& layout,
                                std::span<const Trigger* const> triggers) {
  std::vector<Variable> stored;
  stored.reserve(layout.stored.size());
  for (const Packed& value : layout.stored)
    stored.push_back({value.name + (value.is_position ? ", relative" : ""), width_of(value.type)});
  for (const Trigger* trigger : triggers)
    stored.push_back({fmt::format("event record {}", static_cast<int>(trigger->on))});
  if (emitter.topology)
    stored.push_back({fmt::format("grid {}x{}", emitter.topology->columns, emitter.topology->rows)});
  if (const SolverInfo* solver = emitter.solver_info()) stored.push_back({"solver " + solver->name});
  if (emitter.strand_length > 1) stored.push_back({fmt::format("strands of {}", emitter.strand_length)});
  if (emitter.is_local) stored.push_back({"in local space"});
  return stored;
}

}  // namespace

std::uint32_t param_vectors(const Effect& effect) {
  return static_cast<std::uint32_t>(
      std::max<std::size_t>(effect.params.size() + (effect.interpolates_inputs() ? 1 : 0), 1));
}

std::uint32_t directory_offset(const Effect& effect, const Emitter* emitter) {
  auto offset = static_cast<std::uint32_t>(effect.inputs.size() * wgsl::INPUT_TEXELS);
  for (const Emitter& other : effect.emitters) {
    if (&other == emitter) break;
    offset += other.morphs() > 0 ? 1 : 0;
  }
  return offset;
}

Program compile(const Effect& effect, const Emitter& emitter, std::optional<Storage> earlier) {
  const Layout layout = compute_layout(emitter);
  const std::vector<const Emitter*> children = effect.children_of(emitter);
  const std::vector<const Trigger*> all_triggers = triggers_of(emitter, children);
  ValueWriter values(emitter.name);
  Program program{
      .arrays = layout.arrays + (wgsl::EVENT_RECORD_ARRAYS * static_cast<std::uint32_t>(all_triggers.size())),
      .stored = stored_by(emitter, layout, all_triggers),
      .storage = storage_for(emitter, earlier),
      .culling = culling_constants(effect, emitter),
      .event_outputs = std::vector<Program::EventOutput>(children.size())};

  Code common;
  Code loading;
  Code emission;
  Code storing;
  Code behaviour;
  Code birth;
  Code triggers;
  Code topology;
  Code columns;
  Code extents;
  Code bounds;
  Code reporting;
  common.mark(emitter.where);
  values.declare(common, "emitter_delay", emitter.delay);
  values.declare(common, "emitter_duration", emitter.duration);
  declare_loading(loading, values, layout);
  declare_spins(loading, values, emitter);
  if (!emitter.reports.empty()) {
    reporting.line("const FIRST_REPORT = {}u;\n", children.size());
    reporting.line("fn emitter_index() -> u32 {{\n  return {};\n}}\n",
                   values.add_identity(static_cast<std::uint32_t>(effect.index_of(emitter))));
  }
  declare_emission(emission, values, emitter);
  declare_storing(storing, layout);
  declare_inheritance(birth, emitter);
  declare_birth(birth, values, emitter, layout);
  const Code walls = declare_update(behaviour, values, emitter);
  declare_spin_integration(behaviour, emitter);
  const SolverInfo* solver = emitter.solver_info();
  if (solver != nullptr && solver->joins_grid && emitter.topology)
    declare_topology(topology, values, *emitter.topology);
  declare_triggers(triggers, values, all_triggers);
  program.columns = declare_columns(columns, emitter);
  for (std::size_t i = 0; i < emitter.draws.size(); ++i) {
    Code& draw = program.render_attributes.emplace_back(declare_render_attributes(extents, values, emitter, i));
    program.materials.push_back(compile_material(draw, values, emitter.draws[i], i));
  }
  declare_drawn_radius(bounds, values, emitter);
  program.tunables = values.tunables();
  program.identity = values.identity();
  program.max_members = max_members_of(emitter, program);
  common.mark(emitter.where);
  declare_constants(common, effect, emitter, layout, program);
  declare_params(common, effect);
  declare_particle(common, emitter);

  const auto join = [&](std::initializer_list<const Code*> pieces) {
    Code code = common;
    for (const Code* piece : pieces) code.append(*piece);
    code.mark(emitter.where);
    return code;
  };
  if (program.storage != Storage::small) program.plan = join({&emission});
  program.step = join({&loading, &emission, &storing, &behaviour, &triggers, &birth, &extents, &bounds});
  if (emitter.has_interactions()) {
    program.solve = join({&loading, &behaviour, &topology});
    program.finish = join({&loading, &storing, &behaviour, &topology, &triggers, &extents, &bounds});
  }
  if (!emitter.reports.empty()) program.report = join({&loading, &triggers, &reporting});
  program.export_rows = join({&loading, &columns});
  for (Code& draw : program.render_attributes) draw = join({&loading, &walls, &extents, &draw});
  for (std::size_t i = 0; i < children.size(); ++i) {
    Code trigger;
    Code inherited;
    trigger.line("const TRIGGER = {}u;", i);
    declare_inherited_stores(inherited, *children[i]);
    program.event_outputs[i] = {effect.index_of(*children[i]), join({&loading, &trigger}),
                                join({&loading, &trigger, &inherited})};
  }
  return program;
}

}  // namespace mote
