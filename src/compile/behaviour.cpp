#include "compile/behaviour.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <set>

namespace mote {
namespace {

/// The name of the function that evaluates one argument of a module call.
std::string key_function(const std::string& call, const std::string& key) {
  return fmt::format("{}_{}_key", call, key);
}

/// A collider's position, rotation and scale, as WGSL expressions.
struct Pose {
  std::string center;
  std::string orientation = "vec3f()";
  std::string rotation = "vec3f()";  ///< The rotation vector from `old_orientation` to `orientation`.
  std::string scale = "1.0";
};

Pose pose_of(const ModuleCall& call, const std::string& name) {
  const Module& module = *call.module;
  const auto key_value = [&](const std::string& key) { return key_function(name, key) + "(p)"; };
  std::vector<std::string> anchors(module.anchors.size());
  std::ranges::transform(module.anchors, anchors.begin(), key_value);
  Pose pose{.center = fmt::format("({}) / {}.0", fmt::join(anchors, " + "), anchors.size())};
  if (call.varies(module.angles)) {
    pose.orientation = key_value(module.angles);
    pose.rotation = "rotation_between_angles(old_orientation, orientation)";
  } else if (call.varies(module.facing) || anchors.size() == 2) {
    pose.orientation = call.varies(module.facing) ? key_value(module.facing) : anchors[1] + " - " + anchors[0];
    pose.rotation = "rotation_between_facings(old_orientation, orientation)";
  }
  if (call.varies(module.scale)) pose.scale = key_value(module.scale);
  return pose;
}

std::string call_to(const Module& module, const std::string& function, std::span<const std::string> arguments) {
  return fmt::format("{}({})", qualified_name(module.name, function), fmt::join(arguments, ", "));
}

void write_collider_test(Code& statements, const ModuleCall& call, const std::string& name,
                         std::vector<std::string> arguments) {
  const Module& module = *call.module;
  if (!call.moves()) {
    statements.line("    first = earlier_contact(first, {}, p.position);", call_to(module, module.name, arguments));
    return;
  }
  const Pose pose = pose_of(call, name);
  arguments.front() = "local";
  statements.line("    interpolate_inputs(move_end_steps_ago + dt * STEPS_PER_SECOND);");
  statements.line("    let old_center = {};\n    let old_orientation = {};", pose.center, pose.orientation);
  statements.line("    let old_scale = {};", pose.scale);
  statements.line("    interpolate_inputs(move_end_steps_ago);\n    let center = {};\n    let orientation = {};",
                  pose.center, pose.orientation);
  statements.line("    let motion = ColliderMotion(center, center - old_center, {}, scale_ratio(old_scale, {}));",
                  pose.rotation, pose.scale);
  statements.line("    let local = enter_collider_frame(p, motion);");
  statements.line("    first = earlier_contact(first, leave_collider_frame({}, motion), local.position);",
                  call_to(module, module.name, arguments));
}

/// Declares a call's argument functions, and returns the WGSL arguments for its module.
std::vector<std::string> declare_keys(Code& code, ValueWriter& values, const ModuleCall& call,
                                      const std::string& name) {
  std::vector<std::string> arguments{"p"};
  for (const NamedValue& argument : call.arguments) {
    const std::string function = key_function(name, argument.name);
    values.declare(code, function, argument.value);
    arguments.push_back(function + (call.module && call.module->keys[arguments.size() - 1].is_vec2 ? "(p).xy" : "(p)"));
  }
  if (call.when) values.declare(code, name + "_when", *call.when);
  return arguments;
}

/// Opens the block that holds a call's statements, under its `when` condition.
Code open_call(const ModuleCall& call, const std::string& name) {
  Code statements;
  statements.mark(call.where);
  statements.line("  {}{{", call.when ? fmt::format("if {}_when(p) ", name) : "");
  return statements;
}

/// The statements of one module call.
Code call_statements(ValueWriter& values, const ModuleCall& call, const std::string& name,
                     std::span<const std::string> arguments) {
  Code statements = open_call(call, name);
  if (call.module) {
    const std::string result = call_to(*call.module, call.module->name, arguments);
    statements.line("    module_rng_state = {};", values.site(name));
    switch (call.module->returns) {
    case Module::Returns::particle:
    case Module::Returns::surface:
      statements.line("    p = {};", result);
      break;
    case Module::Returns::force:
      statements.line("    sum = add_forces(sum, {});", result);
      break;
    case Module::Returns::contact:
      write_collider_test(statements, call, name, {arguments.begin(), arguments.end()});
      break;
    case Module::Returns::morph:
      statements.line("    amount = {}.amount;", result);
      break;
    case Module::Returns::solver:
      statements.line("    parameters = {};", result);
      break;
    }
  } else {
    // All values are evaluated before any is assigned, so the order of a table's keys does not matter.
    for (std::size_t i = 1; i < arguments.size(); ++i) statements.line("    let value{} = {};", i, arguments[i]);
    for (std::size_t i = 1; i < arguments.size(); ++i) {
      statements.line("    p.{} = value{};", escape_reserved(call.arguments[i - 1].name), i);
    }
  }
  statements.line("  }}");
  return statements;
}

void declare_modules(Code& code, std::span<const ModuleCall> module_calls, std::set<const Module*>& declared) {
  for (const ModuleCall& call : module_calls) {
    if (call.module && declared.insert(call.module.get()).second) declare_module(code, *call.module, call.module->name);
  }
}

/// Declares a function that initialises `variable`, runs the statements, and returns it.
void declare_sequence(Code& code, std::string_view signature, std::string_view variable, std::string_view start,
                      const Code& statements) {
  code.line("fn {} {{\n  var {} = {};", signature, variable, start);
  code.append(statements);
  code.line("  return {};\n}}\n", variable);
}

/// Returns the statements of a morph's target.
Code declare_target(Code& code, ValueWriter& values, const ModuleCall& morph, const std::string& name,
                    std::set<const Module*>& declared) {
  declare_modules(code, morph.target, declared);
  Code statements;
  for (std::size_t i = 0; i < morph.target.size(); ++i) {
    const std::string own_name = fmt::format("{}_to{}", name, i);
    statements.append(
        call_statements(values, morph.target[i], own_name, declare_keys(code, values, morph.target[i], own_name)));
  }
  return statements;
}

/// Adds statements that run only for one of the emitter's morphs.
void add_morph_case(Code& cases, std::uint32_t morph, const Code& statements) {
  cases.line("  if morph == {}u {{", morph);
  cases.append(statements);
  cases.line("  }}");
}

void declare_morphs(Code& code, ValueWriter& values, const Emitter& emitter, const Code& amounts, const Code& targets) {
  code.import_file(emitter.morphs() > 0 ? "sim/morph/morph.wgsl" : "sim/morph/none.wgsl");
  if (emitter.morphs() == 0) return;
  // A `position` that differs among the particles is part of the source's shape.
  values.declare(code, "morph_anchor",
                 is_per_particle(emitter.position) ? constant(Type::vector, {}) : emitter.position);
  declare_sequence(code, "morph_amount(morph: u32, p: Particle) -> f32", "amount", "0.0", amounts);
  declare_sequence(code, "run_target_modules(morph: u32, blank: Particle) -> Particle", "p", "blank", targets);
}

std::string update_call_name(std::size_t index) { return fmt::format("update{}", index); }

/// Whether the solver moves a particle, and how far from it neighbours are looked for.
void declare_interaction_queries(Code& code, const Emitter& emitter) {
  std::string is_solved = "false";
  std::string search_radius = "0.0";
  for (std::size_t i = 0; i < emitter.update.size(); ++i) {
    const ModuleCall& call = emitter.update[i];
    if (!call.module) continue;
    const std::string name = update_call_name(i);
    if (call.is_solver()) is_solved = call.when ? name + "_when(p)" : "true";
    const std::string& key = call.module->search_radius_key;
    if (!key.empty()) search_radius = fmt::format("max({}, {}(p))", search_radius, key_function(name, key));
  }
  code.line("fn is_solved(p: Particle) -> bool {{\n  return {};\n}}\n", is_solved);
  code.line("fn search_radius_of(p: Particle) -> f32 {{\n  return {};\n}}\n", search_radius);
}

}  // namespace

void declare_birth(Code& code, ValueWriter& values, const Emitter& emitter, const Layout& layout) {
  std::set<const Module*> declared;
  for (const ModuleCall& call : emitter.update) {
    declared.insert(call.module.get());
    for (const ModuleCall& of_target : call.target) declared.insert(of_target.module.get());
  }
  declare_modules(code, emitter.spawn, declared);
  Code body;
  const auto initialise = [&](std::span<const Layout::Attribute> attributes) {
    for (const Layout::Attribute& attribute : attributes) {
      if (attribute.word) values.declare(code, initial_name(attribute.name), *attribute.initial);
      body.line("  p.{} = {}(p);", escape_reserved(attribute.name), initial_name(attribute.name));
    }
  };
  initialise(std::span(layout.attributes).first(layout.before_motion));
  if (emitter.inherit_velocity) body.line("  let inherited = source_velocity(p);");
  values.declare(code, initial_name("velocity"), emitter.velocity);
  body.line("  p.position = {}(p);", initial_name("position"));
  body.line("  p.velocity = {}(p);", initial_name("velocity"));
  body.line("  birth_center = p.position;");
  for (std::size_t i = 0; i < emitter.spawn.size(); ++i) {
    const std::string name = fmt::format("spawn{}", i);
    body.append(call_statements(values, emitter.spawn[i], name, declare_keys(code, values, emitter.spawn[i], name)));
  }
  body.line("  p = apply_source_transform(p);");
  if (emitter.topology) body.line("  ribbon_id = hash(ribbon_id) + p.id / {}u;", emitter.topology->columns);
  if (emitter.inherit_velocity) {
    values.declare(code, "inherited_share", *emitter.inherit_velocity);
    body.line("  p.velocity += (inherited + surface_velocity) * inherited_share(p);");
  }
  initialise(std::span(layout.attributes).subspan(layout.before_motion));

  if (emitter.queries_neighbours()) code.import_file("sim/spatial_hash/empty_query.wgsl");
  if (emitter.solver() == nullptr)
    code.line("fn initial_solver_state(local: Particle) -> vec4u {{\n  return vec4u();\n}}\n");
  code.line("fn spawn_particle(blank: Particle) -> Particle {{\n  var p = blank;");
  code.append(body);
  code.line("  return p;\n}}\n");
}

Code declare_update(Code& code, ValueWriter& values, const Emitter& emitter) {
  std::set<const Module*> declared;
  std::map<Module::Returns, Code> calls;
  Code walls;
  Code wall_calls;
  Code strand_calls;
  Code targets;
  std::uint32_t morphs = 0;
  for (std::size_t i = 0; i < emitter.update.size(); ++i) {
    const ModuleCall& call = emitter.update[i];
    const std::string name = update_call_name(i);
    // A morph may take particles through the walls.
    const bool has_render_walls = call.has_render_walls() && emitter.morphs() == 0;
    Code& declarations = has_render_walls || call.places_strands() ? walls : code;
    declare_modules(declarations, {&call, 1}, declared);
    const std::vector<std::string> arguments = declare_keys(declarations, values, call, name);
    const Code statements = call_statements(values, call, name, arguments);
    if (call.is_morph()) {
      add_morph_case(calls[Module::Returns::morph], morphs, statements);
      add_morph_case(targets, morphs++, declare_target(code, values, call, name, declared));
      continue;
    }
    calls[call.module ? call.module->returns : Module::Returns::particle].append(statements);
    if (call.places_strands()) strand_calls.append(statements);
    if (!call.module) continue;
    const Module& module = *call.module;
    if (!module.walls.empty()) {
      Code contact = open_call(call, name);
      contact.line("    if includes_walls {{ first = earlier_contact(first, {}, p.position); }}\n  }}",
                   call_to(module, module.walls, arguments));
      calls[Module::Returns::contact].append(contact);
      if (has_render_walls) wall_calls.append(contact);
    }
  }
  declare_morphs(code, values, emitter, calls[Module::Returns::morph], targets);
  declare_sequence(walls, "place_on_strand(given: Particle) -> Particle", "p", "given", strand_calls);
  code.append(walls);
  if (wall_calls.text().empty()) {
    walls.line("fn within_walls(p: Particle, end: vec3f) -> Particle {{\n  return p;\n}}\n");
  } else {
    walls.import_file("render/geometry/walls.wgsl");
    declare_sequence(walls, "first_contact(p: Particle) -> Contact", "first", "Contact()", wall_calls);
  }

  const auto declare = [&](std::string_view signature, std::string_view variable, std::string_view start,
                           Module::Returns kind) { declare_sequence(code, signature, variable, start, calls[kind]); };
  declare("forces(p: Particle) -> Force", "sum", "Force()", Module::Returns::force);
  declare("first_contact(p: Particle) -> Contact", "first", "Contact()", Module::Returns::contact);
  declare("after_integration(moved: Particle) -> Particle", "p", "moved", Module::Returns::particle);
  if (!emitter.has_interactions()) return walls;
  if (const SolverInfo* solver = emitter.solver_info()) {
    code.import_file(solver->file());
    declare("solver_parameters(p: Particle) -> " + solver->returns, "parameters", solver->returns + "()",
            Module::Returns::solver);
  }
  declare_interaction_queries(code, emitter);
  return walls;
}

void declare_module(Code& code, const Module& module, std::string_view qualifier) {
  const std::vector<Token>& tokens = module.tokens;
  bool in_struct = false;
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    const Token& token = tokens[at];
    in_struct = token.text == "struct" || (in_struct && token.text != "}");
    code.append(token.lead);
    code.mark(token.where);
    if (is_member(tokens, at) || (in_struct && at + 1 < tokens.size() && tokens[at + 1].text == ":")) {
      code.append(escape_reserved(token.text));
    } else {
      code.append(module.declares.contains(token.text) ? qualified_name(qualifier, token.text) : token.text);
    }
  }
  code.line("");
}

std::string initial_name(const std::string& attribute) { return fmt::format("initial_{}_value", attribute); }

}  // namespace mote
