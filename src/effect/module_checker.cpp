#include "effect/module_checker.hpp"

#include <algorithm>

#include "base/shaders.hpp"
#include "effect/solvers.hpp"
#include "effect/wgsl_module_parser.hpp"

namespace mote {
namespace typing {
namespace {

/// The declarations of the kernel that modules are compiled into.
const Symbols& engine_symbols() {
  static const Symbols symbols = [] {
    Symbols generated{{"STEPS_PER_SECOND", {{.type = vector_of(Scalar::f32), .is_constant = true}}}};
    for (const char* name : {"Particle", "Params", "Parent"})
      generated[name] = {.type = DataType{.kind = DataType::Kind::structure, .name = name}};
    Code imports;
    imports.import_file("sim/spatial_hash/empty_query.wgsl");
    for (const SolverInfo& solver : solver_infos()) imports.import_file(solver.file());
    const std::string wgsl = link_shader(imports, "sim/step.wgsl").text();
    const std::vector<Token> tokens = tokenize_trusted(wgsl, {});
    Symbols declared = ModuleParser(tokens, {&generated}, false).read_declarations();
    declared.merge(generated);
    return declared;
  }();
  return symbols;
}

const Symbols& material_symbols() {
  static const Symbols symbols = [] {
    const std::string wgsl = link_shader("lib/material.wgsl");
    const std::vector<Token> tokens = tokenize_trusted(wgsl, {});
    return ModuleParser(tokens, {}, false).read_declarations();
  }();
  return symbols;
}

/// A material's code goes into shaders that all effects share, so no name can be left for the compiler to reject.
class MaterialParser : public ModuleParser {
public:
  explicit MaterialParser(std::span<const Token> tokens) : ModuleParser(tokens, {&material_symbols()}, true) {}

private:
  Operand undeclared(const Token& name) override {
    const bool is_input = name.text == "p" || name.text == "params" || name.text.starts_with("random");
    fail(name.where, "unknown {} '{}'{}", peek().text == "(" ? "function" : "name", name.text,
         is_input ? "; a material's module gets that through a key" : undeclared_name_hint(name.text));
  }
};

/// The structures that are generated for an emitter.
Symbols generated_symbols(const Scope& scope) {
  const auto members_of = [](const std::vector<Variable>& variables, std::string_view prefix) {
    std::vector<Member> members;
    for (const Variable& variable : variables) {
      if (!variable.name.starts_with(prefix)) continue;
      const std::string name = variable.name.substr(prefix.size());
      members.push_back({name, attribute_type({name, variable.width})});
    }
    return members;
  };
  std::vector<Member> params;
  params.reserve(scope.params.size());
  for (const auto& [name, width] : scope.params) params.push_back({name, vector_of(Scalar::f32, width)});
  std::vector<Member> particle = members_of(scope.attributes, "");
  std::vector<Member> parent = members_of(scope.birth_inputs, "parent.");
  const auto built_ins_end = std::ranges::find(particle, "id", &Member::name) + 1;
  if (parent.empty()) parent.assign(particle.begin(), built_ins_end);
  particle.insert(built_ins_end, {"alive", vector_of(Scalar::boolean)});
  return {{generated_name("Particle"), {.type = structure_of("Particle", particle)}},
          {generated_name("Params"), {.type = structure_of("Params", params)}},
          {generated_name("Parent"), {.type = structure_of("Parent", parent)}}};
}

}  // namespace
}  // namespace typing

std::vector<Token> check_module(std::span<const Token> tokens, const Scope& scope) {
  const typing::Symbols generated = typing::generated_symbols(scope);
  typing::ModuleParser parser(tokens, {&typing::engine_symbols(), &generated}, true);
  parser.read_declarations();
  parser.check_bodies();
  return parser.portable_tokens();
}

std::vector<Token> check_material_module(std::span<const Token> tokens) {
  typing::MaterialParser parser(tokens);
  parser.read_declarations();
  parser.check_bodies();
  return parser.portable_tokens();
}

}  // namespace mote
