#include "effect/module_call_reader.hpp"

#include <algorithm>

#include "asset/noise_image.hpp"
#include "effect/key_table.hpp"
#include "effect/module_checker.hpp"
#include "wgsl/assets.hpp"

namespace mote {
namespace {

constexpr std::size_t max_material_textures = 16;
constexpr std::size_t max_target_modules = 16;

const char* name_of(ModuleList list) {
  return std::array{"spawn", "update", "material"}.at(static_cast<std::size_t>(list));
}

/// Returns its index among the material's.
double add_texture(Draw& draw, const std::shared_ptr<const Image>& image, const Location& where) {
  auto& textures = draw.material_textures;
  const auto index = static_cast<std::size_t>(std::ranges::find(textures, image) - textures.begin());
  if (index == max_material_textures) fail(where, "a material is limited to {} textures", max_material_textures);
  if (index == textures.size()) textures.push_back(image);
  return static_cast<double>(index);
}

const KeySpec& when_key() {
  static const KeySpec spec{.name = "when", .help = "The module acts only where this holds.", .type = Type::condition};
  return spec;
}

const KeySpec& input_key() {
  static const KeySpec spec{.name = "input",
                            .help = "In place of the file: a name by which the host sets it, for each instance.",
                            .example = R"("source")"};
  return spec;
}

const KeySpec& animation_key() {
  static const KeySpec spec{.name = "animation",
                            .help = "The name or index of one of the file's animations, which loops.",
                            .example = R"("0")",
                            .if_absent = "the rest pose"};
  return spec;
}

const KeySpec& font_key() {
  static const KeySpec spec{.name = "font",
                            .help = "The path of a TrueType or OpenType file.",
                            .example = R"("font.ttf")",
                            .if_absent = "Ubuntu",
                            .file = KeyInfo::File::font};
  return spec;
}

const std::vector<KeySpec>& assignable_attributes(ModuleList list) {
  static const std::vector<KeySpec> surface_specs{
      {.name = "color", .help = "Linear, with straight alpha.", .type = Type::rgba, .example = R"("surface.color")"},
      {.name = "glow", .help = "Emissive colour.", .type = Type::rgb, .example = R"("surface.glow")"},
      {.name = "uv", .help = "The texture coordinates.", .type = Type::vector, .example = R"("surface.uv")"},
      {.name = "normal", .help = "In world space.", .type = Type::vector, .example = R"("surface.normal")"}};
  if (list == ModuleList::material) return surface_specs;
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

KeyInfo::File file_kind_of(const Module::Key& key) {
  using enum KeyInfo::File;
  if (!key.asset) return none;
  return std::array{mesh, image, vector_field, mesh, points, none}.at(static_cast<std::size_t>(*key.asset));
}

KeyInfo describe_parameter(const Module::Key& key) {
  if (key.is_texture) {
    return describe_key({.name = key.name.c_str(),
                         .help = key.help.c_str(),
                         .example = R"("texture.png")",
                         .if_absent = "noise",
                         .file = KeyInfo::File::image},
                        KeyInfo::Kind::text, {});
  }
  if (key.is_target) {
    return describe_key({.name = key.name.c_str(),
                         .help = key.help.c_str(),
                         .family = "spawn",
                         .example = R"([{ type = "sphere" }])",
                         .required = true},
                        KeyInfo::Kind::tables, {});
  }
  const double first = std::clamp(1.0, key.limits.min, key.limits.max);
  const Numbers numbers = key.fallback ? key.fallback->numbers : Numbers{first, first, first, first};
  const std::string toml = key.asset ? R"("")" : to_toml(key.type, numbers);
  const std::string& example = key.example.empty() ? toml : key.example;
  return describe_key({.name = key.name.c_str(),
                       .help = key.help.c_str(),
                       .limits = key.limits,
                       .example = key.fallback ? nullptr : example.c_str(),
                       .required = !key.fallback && !key.takes_input,
                       .constant = key.type == Type::counts,
                       .file = file_kind_of(key)},
                      key.asset ? KeyInfo::Kind::text : key_kind_of(key.type), key.fallback ? toml : "");
}

KeyInfo describe_when() { return describe_key(when_key(), KeyInfo::Kind::condition, "true"); }

TableInfo describe_module(const Module& module, const char* list) {
  const SolverInfo* solver = module.solver;
  TableInfo table{.family = list,
                  .type = module.name,
                  .help = module.help,
                  .returns = solver != nullptr ? solver->returns
                                               : std::array{"Particle", "Force", "Contact", "", "Surface", "Morph"}.at(
                                                     static_cast<std::size_t>(module.returns)),
                  .is_solver = solver != nullptr,
                  .is_grid = module.is_grid(),
                  .is_box_of_walls = module.is_box_of_walls(),
                  .places_strands = !module.strand_length_key.empty(),
                  .needs_depth = solver != nullptr && solver->needs_depth,
                  .joined_axes = solver != nullptr && solver->joins_grid ? 1U : 0U};
  for (const Module::Key& key : module.keys) {
    table.keys.push_back(describe_parameter(key));
    const auto add = [&](const KeySpec& spec) { table.keys.push_back(describe_key(spec, KeyInfo::Kind::text, {})); };
    if (key.takes_input) {
      table.starter.emplace_back(key.name, table.keys.back().fallback);
      add(input_key());
    }
    if (key.takes_animation) add(animation_key());
    if (key.asset == Asset::Kind::text) add(font_key());
  }
  for (KeyInfo& key : table.keys) key.constant |= key.name == module.strand_length_key;
  table.keys.push_back(describe_when());
  if (!module.when_example.empty()) table.starter.emplace_back(when_key().name, module.when_example);
  return table;
}

TableInfo describe_assignment(ModuleList list) {
  const bool in_material = list == ModuleList::material;
  TableInfo table{.family = name_of(list),
                  .type = std::string(assignment_type),
                  .help = in_material ? "Assigns the surface's members." : "Assigns attributes.",
                  .takes_attributes = !in_material};
  for (const KeySpec& spec : assignable_attributes(list))
    table.keys.push_back(describe_key(spec, key_kind_of(spec.type), {}));
  table.keys.push_back(describe_when());
  return table;
}

}  // namespace

std::shared_ptr<const Module> ModuleCallReader::find_module(const Node& type, ModuleList list) const {
  std::vector<std::string> choices{std::string(assignment_type)};
  for (const auto& module : modules_) {
    if (belongs_in(*module, list)) choices.push_back(module->name);
    if (module->name != type.text) continue;
    if (belongs_in(*module, list)) return module;
    if (belongs_in(*module, ModuleList::material)) fail(type.where, "'{}' belongs in a draw's 'material'", type.text);
    fail(type.where, "'{}' belongs in '{}'", type.text, module->in_update ? "update" : "spawn");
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
      copy.tokens = belongs_in(*module, ModuleList::material) ? check_material_module(module->tokens)
                                                              : check_module(module->tokens, values.scope);
      known = std::make_shared<const Module>(std::move(copy));
    });
  }
  return entry->second;
}

void ModuleCallReader::read_material(const Node& node, ValueReader values, Draw& draw) {
  values.scope.has_surface = true;
  draw.material.push_back(read(node, ModuleList::material, values, &draw));
}

ModuleCall ModuleCallReader::read(const Node& node, ModuleList list, const ValueReader& values, Draw* draw) {
  if (node.kind == Node::Kind::string) fail(node.where, R"(a module is a table; write {{ type = "{}" }})", node.text);
  ModuleCall call{.where = node.where};
  TableReader table(node, values.problems);
  const Node* type = node.find("type");
  if (type == nullptr) {
    fail(node.where, R"(a module needs 'type', as in {{ type = "{}" }})",
         std::array{"sphere", "gravity", "erode"}.at(static_cast<std::size_t>(list)));
  }
  table.read("type", [](const Node&) {});
  if (type->as_string() == assignment_type) {
    read_assignments(table, call, list, values);
  } else {
    call.module = type_checked(find_module(*type, list), values);
    if (call.is_solver() && emitter_.solver() != nullptr)
      fail(type->where, "this emitter is {} already, and can be only one thing", emitter_.solver()->module->name);
    read_arguments(table, node, call, values, draw);
  }
  table.read(when_key().name, [&](const Node& n) { read_member(call.when, n, when_key(), values); });
  table.finish(fmt::format("'{}'", type->text));
  return call;
}

std::uint32_t ModuleCallReader::read_asset(TableReader& table, const Node& node, const Module::Key& key,
                                           Asset::Kind kind) {
  // The keys that go with it are used where it is read.
  const auto companion = [&](bool is_taken, const KeySpec& spec) {
    return is_taken && table.read(spec.name, [](const Node&) {}) ? node.find(spec.name) : nullptr;
  };
  const Node* font = companion(kind == Asset::Kind::text, font_key());
  const Node* animation = companion(key.takes_animation, animation_key());
  std::uint32_t index = 0;
  const auto read_input = [&](const Node& n) {
    if (node.find(key.name) != nullptr) fail(n.key_where, "give 'input' or '{}', not both", key.name);
    if (animation != nullptr) fail(animation->key_where, "an input is animated by the host, which sets its pose");
    index = add_asset(emitter_.assets, assets_.input(n, kind), n);
  };
  if (key.takes_input && table.read(input_key().name, read_input)) {
    table.read(key.name, [](const Node&) {});
    return index;
  }
  table.require(key.name, [&](const Node& n) {
    Asset asset = kind == Asset::Kind::text ? assets_.rendered_text(n, font) : assets_.file(n, kind);
    if (animation != nullptr) asset.skin = assets_.skin(n, *animation);
    index = add_asset(emitter_.assets, std::move(asset), n);
  });
  return index;
}

void ModuleCallReader::read_target(TableReader& table, ModuleCall& call, const Module::Key& key,
                                   const ValueReader& values) {
  if (emitter_.morphs() == wgsl::MAX_MORPHS) fail(call.where, "an emitter is limited to {} morphs", wgsl::MAX_MORPHS);
  const auto add = [&](const Node& n) { call.target.push_back(read(n, ModuleList::spawn, values, nullptr)); };
  if (!table.read_each(key.name, max_target_modules, add)) table.require(key.name, add);
}

void ModuleCallReader::read_arguments(TableReader& table, const Node& node, ModuleCall& call, const ValueReader& values,
                                      Draw* draw) {
  for (const Module::Key& key : call.module->keys) {
    Value value = key.fallback.value_or(constant(key.type, {}));
    const auto use = [&](const Node& n) {
      if (key.is_texture) {
        value.numbers[0] = add_texture(*draw, assets_.image(n), n.where);
      } else {
        ValueReader own = values;
        own.curve_input = key.curve_input;
        value = own.read(n, key.type, key.limits);
      }
    };
    if (const std::optional<Asset::Kind> kind = key.asset) {
      value.numbers[0] = read_asset(table, node, key, *kind);
    } else if (key.is_target) {
      read_target(table, call, key, values);
    } else if (!key.fallback) {
      table.require(key.name, use);
    } else if (!table.read(key.name, use) && key.is_texture) {
      value.numbers[0] = add_texture(*draw, noise_image(), call.where);
    }
    if (const Value* lower = call.argument(key.at_least); lower != nullptr && is_plainly_below(value, *lower))
      fail(value.where, "'{}' must not be below '{}'", key.name, key.at_least);
    call.arguments.push_back({key.name, std::move(value)});
  }
}

void ModuleCallReader::read_assignments(TableReader& table, ModuleCall& call, ModuleList list,
                                        const ValueReader& values) const {
  const auto assignable = [&](const std::string& name, Type type, const Limits& limits) {
    table.read(name, [&](const Node& n) { call.arguments.push_back({name, values.read(n, type, limits)}); });
  };
  for (const KeySpec& spec : assignable_attributes(list)) assignable(spec.name, spec.type, spec.limits);
  if (list == ModuleList::material) return;
  for (const NamedValue& attribute : emitter_.attributes) assignable(attribute.name, attribute.value.type, {});
}

void describe_modules(Schema& schema, const ModuleCatalogue& modules) {
  for (const ModuleList list : {ModuleList::spawn, ModuleList::update, ModuleList::material}) {
    for (const auto& module : modules) {
      if (belongs_in(*module, list)) schema.push_back(describe_module(*module, name_of(list)));
    }
    schema.push_back(describe_assignment(list));
  }
}

}  // namespace mote
