#include "compile/behaviour.hpp"

#include <fmt/ranges.h>

#include <map>
#include <set>

namespace mote {
namespace {

void declare_module(Code& code, const Module& module) {
  const std::vector<Token>& tokens = module.tokens;
  bool in_struct = false;
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    const Token& token = tokens[at];
    in_struct = token.text == "struct" || (in_struct && token.text != "}");
    code.append(token.lead);
    code.mark(token.where);
    if (is_member(tokens, at) || (in_struct && at + 1 < tokens.size() && tokens[at + 1].text == ":")) {
      code.append(member_name(token.text));
    } else {
      code.append(module.declares.contains(token.text) ? qualified_name(module.name, token.text) : token.text);
    }
  }
  code.line("");
}

/// Declares an action's values, and returns the statements that run it.
Code call(Code& code, ValueWriter& values, const Action& action, const std::string& name) {
  std::vector<std::string> arguments{"p"};
  for (const NamedValue& argument : action.arguments) {
    const std::string function = fmt::format("{}_{}_key", name, argument.name);
    values.declare(code, function, argument.value);
    arguments.push_back(function + "(p)");
  }
  if (action.when) values.declare(code, name + "_when", *action.when);

  Code statements;
  statements.mark(action.where);
  statements.line("  {}{{", action.when ? fmt::format("if {}_when(p) ", name) : "");
  if (action.module) {
    const std::string function = qualified_name(action.module->name, action.module->name);
    const std::string result = fmt::format("{}({})", function, fmt::join(arguments, ", "));
    statements.line("    module_site = {:#x}u;", values.site(name));
    switch (action.module->returns) {
    case Module::Returns::particle:
      statements.line("    p = {};", result);
      break;
    case Module::Returns::force:
      statements.line("    sum = both_forces(sum, {});", result);
      break;
    case Module::Returns::contact:
      statements.line("    first = earlier_contact(first, {}, p.position);", result);
      break;
    }
  } else {
    // Every value sees the particle as it was, so the order of a table's keys does not matter.
    for (std::size_t i = 1; i < arguments.size(); ++i) statements.line("    let value{} = {};", i, arguments[i]);
    for (std::size_t i = 1; i < arguments.size(); ++i) {
      statements.line("    p.{} = value{};", member_name(action.arguments[i - 1].name), i);
    }
  }
  statements.line("  }}");
  return statements;
}

void declare_birth(Code& code, ValueWriter& values, const Emitter& emitter, const Layout& layout) {
  Code body;
  const auto initialise = [&](std::span<const Layout::Attribute> attributes) {
    for (const Layout::Attribute& attribute : attributes) {
      if (attribute.word) values.declare(code, initial_name(attribute.name), *attribute.initial);
      body.line("  p.{} = {}(p);", member_name(attribute.name), initial_name(attribute.name));
    }
  };
  initialise(std::span(layout.attributes).first(layout.before_motion));
  values.declare(code, initial_name("position"), emitter.position);
  values.declare(code, initial_name("velocity"), emitter.velocity);
  body.line("  p.position = {}(p);", initial_name("position"));
  body.line("  p.velocity = {}(p);", initial_name("velocity"));
  body.line("  birth_center = p.position;");
  for (std::size_t i = 0; i < emitter.spawn.size(); ++i)
    body.append(call(code, values, emitter.spawn[i], fmt::format("spawn{}", i)));
  body.line("  p = place_in_world(p);");
  initialise(std::span(layout.attributes).subspan(layout.before_motion));

  code.line("fn born(blank: Particle) -> Particle {{\n  var p = blank;");
  code.append(body);
  code.line("  return p;\n}}\n");
}

void declare_update(Code& code, ValueWriter& values, const Emitter& emitter) {
  std::map<Module::Returns, Code> calls;
  for (std::size_t i = 0; i < emitter.update.size(); ++i) {
    const Action& action = emitter.update[i];
    calls[action.module ? action.module->returns : Module::Returns::particle].append(
        call(code, values, action, fmt::format("update{}", i)));
  }
  code.line("const HAS_COLLIDERS = {};\n", calls.contains(Module::Returns::contact));
  code.line("fn first_contact(p: Particle) -> Contact {{\n  var first = Contact();");
  code.append(calls[Module::Returns::contact]);
  code.line("  return first;\n}}\n");
  code.line("fn forces(p: Particle) -> Force {{\n  var sum = Force();");
  code.append(calls[Module::Returns::force]);
  code.line("  return sum;\n}}\n");
  code.line("fn after_move(moved: Particle) -> Particle {{\n  var p = moved;");
  code.append(calls[Module::Returns::particle]);
  code.line("  return p;\n}}\n");
}

}  // namespace

std::string initial_name(const std::string& attribute) { return fmt::format("initial_{}_value", attribute); }

void declare_behaviour(Code& code, ValueWriter& values, const Emitter& emitter, const Layout& layout) {
  std::set<const Module*> declared;
  for (const auto* actions : {&emitter.spawn, &emitter.update}) {
    for (const Action& action : *actions) {
      if (action.module && declared.insert(action.module.get()).second) declare_module(code, *action.module);
    }
  }
  declare_birth(code, values, emitter, layout);
  declare_update(code, values, emitter);
}

}  // namespace mote
