#include "effect/module_call_reader.hpp"

#include <algorithm>

#include "effect/key_table.hpp"
#include "effect/module_checker.hpp"

namespace mote {
namespace {

const KeySpec& when_key() {
  static const KeySpec spec{.name = "when", .help = "The module acts only where this holds.", .type = Type::condition};
  return spec;
}

const std::vector<KeySpec>& assignable_attributes() {
  static const std::vector<KeySpec> specs{
      {.name = "position", .help = "The new position.", .type = Type::vector, .example = R"("p.position")"},
      {.name = "velocity", .help = "The new velocity.", .type = Type::vector, .example = R"("p.velocity")"},
      {.name = "age", .help = "The new age.", .limits = not_negative, .example = R"("p.age")"},
      {.name = "lifetime", .help = "The new lifetime.", .limits = lifetime_limits, .example = R"("p.lifetime")"}};
  return specs;
}

/// In any component, where both are written out.
bool is_plainly_below(const Value& value, const Value& other) {
  const auto written = [](const Value& v) { return v.form == Value::Form::constant && v.where.source; };
  return written(value) && written(other) &&
         !std::equal(value.numbers.begin(), value.numbers.begin() + width_of(value.type), other.numbers.begin(),
                     std::greater_equal());
}

KeyInfo describe_parameter(const Module::Key& key) {
  const double first = std::clamp(1.0, key.limits.min, key.limits.max);
  const Numbers numbers = key.fallback ? key.fallback->numbers : Numbers{first, first, first, first};
  const std::string toml = key.asset ? R"("")" : to_toml(key.type, numbers);
  const std::string& example = key.example.empty() ? toml : key.example;
  return describe_key({.name = key.name.c_str(),
                       .help = key.help.c_str(),
                       .limits = key.limits,
                       .example = key.fallback ? nullptr : example.c_str(),
                       .required = !key.fallback,
                       .constant = key.type == Type::counts},
                      key.asset ? KeyInfo::Kind::text : key_kind_of(key.type), key.fallback ? toml : "");
}

KeyInfo describe_when() { return describe_key(when_key(), KeyInfo::Kind::condition, "true"); }

TableInfo describe_module(const Module& module, const char* list) {
  const SolverInfo* solver = module.solver;
  TableInfo table{.family = list,
                  .type = module.name,
                  .help = module.help,
                  .returns = solver != nullptr ? solver->returns
                                               : std::array{"Particle", "Force", "Contact"}.at(
                                                     static_cast<std::size_t>(module.returns)),
                  .is_solver = solver != nullptr,
                  .is_grid = module.is_grid(),
                  .is_box_of_walls = module.is_box_of_walls(),
                  .needs_depth = solver != nullptr && solver->needs_depth,
                  .joined_axes = solver != nullptr && solver->joins_grid ? 1U : 0U};
  std::ranges::transform(module.keys, std::back_inserter(table.keys), describe_parameter);
  for (KeyInfo& key : table.keys) key.constant |= key.name == module.strand_length_key;
  table.keys.push_back(describe_when());
  if (!module.when_example.empty()) table.starter.emplace_back(when_key().name, module.when_example);
  return table;
}

TableInfo describe_assignment(const char* list) {
  TableInfo table{
      .family = list, .type = std::string(assignment_type), .help = "Assigns attributes.", .takes_attributes = true};
  for (const KeySpec& spec : assignable_attributes())
    table.keys.push_back(describe_key(spec, key_kind_of(spec.type), {}));
  table.keys.push_back(describe_when());
  return table;
}

}  // namespace

std::shared_ptr<const Module> ModuleCallReader::find_module(const Node& type, bool in_spawn) const {
  std::vector<std::string> choices{std::string(assignment_type)};
  for (const auto& module : modules_) {
    const bool belongs = in_spawn ? module->in_spawn : module->in_update;
    if (belongs) choices.push_back(module->name);
    if (module->name != type.text) continue;
    if (!belongs) fail(type.where, "'{}' belongs in '{}'", type.text, in_spawn ? "update" : "spawn");
    return module;
  }
  fail(type.where, "unknown module '{}'{}", type.text, suggestion(type.text, choices));
}

/// A user's module as it is compiled for this emitter, whose attributes its types depend on.
std::shared_ptr<const Module> ModuleCallReader::type_checked(const std::shared_ptr<const Module>& module,
                                                             const ValueReader& values) {
  if (std::ranges::count(built_in_modules(), module) > 0) return module;
  const auto [entry, is_new] = checked_.try_emplace(module->name, module);
  if (is_new && checks_types_) {
    values.problems.collect([&, &known = entry->second] {
      Module copy = *module;
      copy.tokens = check_module(module->tokens, values.scope);
      known = std::make_shared<const Module>(std::move(copy));
    });
  }
  return entry->second;
}

ModuleCall ModuleCallReader::read(const Node& node, bool in_spawn, const ValueReader& values) {
  if (node.kind == Node::Kind::string) fail(node.where, R"(a module is a table; write {{ type = "{}" }})", node.text);
  ModuleCall call{.where = node.where};
  TableReader table(node, values.problems);
  const Node* type = node.find("type");
  if (type == nullptr)
    fail(node.where, R"(a module needs 'type', as in {{ type = "{}" }})", in_spawn ? "sphere" : "gravity");
  table.read("type", [](const Node&) {});
  if (type->as_string() == assignment_type) {
    read_assignments(table, call, values);
  } else {
    call.module = type_checked(find_module(*type, in_spawn), values);
    if (call.is_solver() && emitter_.solver() != nullptr)
      fail(type->where, "this emitter is {} already, and can be only one thing", emitter_.solver()->module->name);
    read_arguments(table, call, values);
  }
  table.read(when_key().name, [&](const Node& n) { read_member(call.when, n, when_key(), values); });
  table.finish(fmt::format("'{}'", type->text));
  return call;
}

void ModuleCallReader::read_arguments(TableReader& table, ModuleCall& call, const ValueReader& values) {
  for (const Module::Key& key : call.module->keys) {
    Value value = key.fallback.value_or(constant(key.type, {}));
    const auto use = [&](const Node& n) {
      if (const std::optional<Asset::Kind> kind = key.asset) {
        value.numbers[0] = assets_.add(n, *kind, emitter_.assets);
      } else {
        value = values.read(n, key.type, key.limits);
      }
    };
    if (key.fallback) {
      table.read(key.name, use);
    } else {
      table.require(key.name, use);
    }
    if (const Value* lower = call.argument(key.at_least); lower != nullptr && is_plainly_below(value, *lower))
      fail(value.where, "'{}' must not be below '{}'", key.name, key.at_least);
    call.arguments.push_back({key.name, std::move(value)});
  }
}

void ModuleCallReader::read_assignments(TableReader& table, ModuleCall& call, const ValueReader& values) const {
  const auto assignable = [&](const std::string& name, Type type, const Limits& limits) {
    table.read(name, [&](const Node& n) { call.arguments.push_back({name, values.read(n, type, limits)}); });
  };
  for (const KeySpec& spec : assignable_attributes()) assignable(spec.name, spec.type, spec.limits);
  for (const NamedValue& attribute : emitter_.attributes) assignable(attribute.name, attribute.value.type, {});
}

void describe_modules(Schema& schema, const ModuleCatalogue& modules) {
  for (const bool in_spawn : {true, false}) {
    const char* list = in_spawn ? "spawn" : "update";
    for (const auto& module : modules) {
      if (in_spawn ? module->in_spawn : module->in_update) schema.push_back(describe_module(*module, list));
    }
    schema.push_back(describe_assignment(list));
  }
}

}  // namespace mote
