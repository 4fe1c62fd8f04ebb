#include "effect/module.hpp"

#include <algorithm>
#include <filesystem>
#include <map>

#include "base/shaders.hpp"

namespace mote {
namespace {

constexpr std::size_t max_module_tokens = 20'000;
constexpr std::size_t max_keys = 32;

/// The `//!` lines with their markers blanked, and every other line emptied, so that source locations are preserved.
std::string declaration_of(std::string_view text) {
  std::string toml;
  while (!text.empty()) {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    if (line.starts_with("//!")) toml.append("   ").append(line.substr(3));
    toml += '\n';
  }
  return toml;
}

/// Whether the member at `at`, or a part of it, is assigned to.
bool is_assigned(const std::vector<Token>& tokens, std::size_t at) {
  int depth = 0;
  for (++at; at + 1 < tokens.size(); ++at) {
    const std::string& text = tokens[at].text;
    depth += (text == "[" ? 1 : 0) - (text == "]" ? 1 : 0);
    if (depth > 0 || text == "]" || text == ")" || text == "." || is_member(tokens, at)) continue;
    return text == "=" || (tokens[at].kind == Token::Kind::symbol && tokens[at + 1].text == "=");
  }
  return false;
}

bool is_cross_invocation(const std::string& function) {
  static const auto prefixes =
      split_words("dpdx dpdy fwidth workgroupBarrier workgroupUniformLoad storageBarrier textureBarrier subgroup");
  return std::ranges::any_of(prefixes, [&](const std::string& prefix) { return function.starts_with(prefix); });
}

void record_member_access(Module& module, std::size_t at) {
  static const auto input_structs = split_words("parent event shape");
  const std::string& name = module.tokens[at].text;
  if (const std::string& owner = module.tokens[std::max<std::size_t>(at, 2) - 2].text;
      std::ranges::count(input_structs, owner) > 0) {
    module.birth_inputs.insert(fmt::format("{}.{}", owner, name));
    if (owner == "shape" && (name == "normal" || name == "color" || name == "grid")) return;
  }
  module.mentions.insert(name);
  if (is_assigned(module.tokens, at)) module.assigns.insert(name);
}

/// Records what the module declares and accesses, and returns the token index of its function's name.
std::optional<std::size_t> scan_tokens(Module& module) {
  static const auto declaration_keywords = split_words("fn const struct alias");
  static const auto forbidden = split_words("var override enable requires diagnostic @");
  const std::vector<Token>& tokens = module.tokens;
  std::optional<std::size_t> function;
  int depth = 0;
  for (std::size_t at = 0; at + 1 < tokens.size(); ++at) {
    const std::string& text = tokens[at].text;
    const std::string& next = tokens[at + 1].text;
    depth += (text == "{" ? 1 : 0) - (text == "}" ? 1 : 0);
    module.reads_depth |= text == "seen_surface";
    module.reads_world |= text == "world_contact";
    if (is_member(tokens, at)) {
      record_member_access(module, at);
    } else if (text == "discard" || (next == "(" && is_cross_invocation(text))) {
      fail(tokens[at].where, "'{}' has no meaning in a module, which sees one particle by itself", text);
    }
    module.builds_particles |= (text == "Particle" || text == "Surface") && next != "{" && next != "," && next != ")";
    if (depth > 0) continue;
    if (std::ranges::count(forbidden, text) > 0 && next != "must_use") {
      fail(tokens[at].where, "a module holds only functions, constants and types, so '{}' cannot go here", text);
    }
    if (std::ranges::count(declaration_keywords, text) > 0) module.declares.insert(next);
    if (text == "fn" && next == module.name) function = at + 1;
  }
  return function;
}

/// The texts from `at` up to the next comma, closing parenthesis or opening brace, joined.
std::string join_until_delimiter(const std::vector<Token>& tokens, std::size_t& at) {
  std::string text;
  for (; at + 1 < tokens.size() && tokens[at].text.find_first_of(",){") == std::string::npos; ++at)
    text += tokens[at].text;
  return text;
}

Module::Key read_parameter(const std::string& text, const Location& where, bool in_material) {
  static const std::map<std::string, Type> types{
      {"f32", Type::number},   {"u32", Type::count},        {"bool", Type::condition},
      {"vec3f", Type::vector}, {"vec3<f32>", Type::vector}, {"vec3u", Type::counts},
      {"vec4f", Type::rgba},   {"vec4<f32>", Type::rgba},   {"vec3<u32>", Type::counts},
  };
  static const std::map<std::string, Asset::Kind> assets{{"Mesh", Asset::Kind::mesh},
                                                         {"Picture", Asset::Kind::image},
                                                         {"Points", Asset::Kind::points},
                                                         {"Text", Asset::Kind::text},
                                                         {"VectorField", Asset::Kind::vector_field},
                                                         {"DistanceField", Asset::Kind::distance_field}};
  const std::string name = text.substr(0, text.find(':'));
  const std::string type = text.substr(std::min(name.size() + 1, text.size()));
  if (name == "when") fail(where, "every module has 'when' already; give this key another name");
  if (type == "vec2f" || type == "vec2<f32>") return {.name = name, .type = Type::vector, .is_vec2 = true};
  if (in_material) {
    if (type == "Texture") {
      return {.name = name, .type = Type::count, .fallback = constant(Type::count, {}), .is_texture = true};
    }
    if (!types.contains(type) || types.at(type) == Type::counts)
      fail(where, "a material's key must be f32, u32, bool, vec2f, vec3f or vec4f; or for an image Texture");
  }
  if (assets.contains(type)) return {.name = name, .type = Type::count, .asset = assets.at(type)};
  if (type == "MorphTarget") return {.name = name, .type = Type::count, .is_target = true};
  if (!types.contains(type)) {
    fail(where,
         "a module's key must be f32, u32, bool, vec2f, vec3f, vec3u or vec4f; or for a file Mesh, Picture, "
         "VectorField or DistanceField; or Points or Text");
  }
  return {.name = name, .type = types.at(type)};
}

void read_signature(Module& module, std::size_t at) {
  const std::vector<Token>& tokens = module.tokens;
  module.where = tokens[at++].where;
  const std::string first = join_until_delimiter(tokens, at);
  const bool in_material = first.ends_with(":Surface");
  if (!first.starts_with('(') || !(first.ends_with(":Particle") || in_material))
    fail(module.where, "a module's first parameter is the Particle, or in a material the Surface");
  while (tokens[at].text == "," && tokens[++at].text != ")") {
    const Location& where = tokens[at].where;
    if (module.keys.size() == max_keys) fail(where, "a module is limited to {} keys", max_keys);
    module.keys.push_back(read_parameter(join_until_delimiter(tokens, at), where, in_material));
  }
  const std::string result = tokens[at].text == ")" ? join_until_delimiter(tokens, ++at) : "";
  if (in_material) {
    if (result != "->Surface") fail(module.where, "a material's module returns the Surface");
    module.returns = Module::Returns::surface;
    module.in_spawn = module.in_update = false;
    return;
  }
  static const std::map<std::string, Module::Returns> results{{"->Particle", Module::Returns::particle},
                                                              {"->Force", Module::Returns::force},
                                                              {"->Contact", Module::Returns::contact},
                                                              {"->Morph", Module::Returns::morph}};
  for (const SolverInfo& solver : solver_infos()) {
    if (result == "->" + solver.returns) module.solver = &solver;
  }
  if (!results.contains(result) && module.solver == nullptr)
    fail(module.where, "a module returns a Particle or a Force, or a Contact if it is a collider");
  module.returns = module.solver != nullptr ? Module::Returns::solver : results.at(result);
  module.in_spawn = module.returns == Module::Returns::particle;
  if (std::ranges::count(module.keys, true, &Module::Key::is_target) !=
      (module.returns == Module::Returns::morph ? 1 : 0))
    fail(module.where, "a module has one key of type MorphTarget if it returns a Morph, and otherwise none");
}

void read_key(Module::Key& key, const Node& node, Problems& problems) {
  TableReader reader(node, problems);
  reader.read("help", [&](const Node& n) { key.help = n.as_string(); });
  reader.read("example", [&](const Node& n) { key.example = n.as_string(); });
  reader.read("min", [&](const Node& n) { key.limits.min = n.as_number(-infinity, infinity); });
  reader.read("max", [&](const Node& n) { key.limits.max = n.as_number(key.limits.min, infinity); });
  reader.read("at_least", [&](const Node& n) { key.at_least = n.as_string(); });
  reader.read("by", [&](const Node& n) { key.curve_input = n.as_string(); });
  reader.read("infinite", [&](const Node& n) { key.limits.infinite = n.as_boolean(); });
  reader.read("input", [&](const Node& n) {
    if (key.asset != Asset::Kind::mesh && key.asset != Asset::Kind::points)
      fail(n.key_where, "only a Mesh or Points can be an input");
    key.takes_input = n.as_boolean();
  });
  reader.read("animation", [&](const Node& n) {
    if (key.asset != Asset::Kind::mesh) fail(n.key_where, "only a Mesh can have an animation");
    key.takes_animation = n.as_boolean();
  });
  reader.read("default", [&](const Node& n) {
    if (key.asset || key.is_texture || key.is_target) fail(n.key_where, "a key that names a file has no default");
    key.fallback = constant(key.type, ValueReader{.problems = problems}.read_constant(n, key.type, key.limits));
  });
  reader.finish("a key's declaration");
}

void read_search_radius(Module& module, const Node& node) {
  const auto key = std::ranges::find(module.keys, node.as_string(), &Module::Key::name);
  if (key == module.keys.end() || key->type != Type::number)
    fail(node.where, "a reach is one of the keys, of type f32");
  if (!module.in_update || (module.returns != Module::Returns::particle && module.returns != Module::Returns::force))
    fail(node.where, "only a module in 'update' that returns a Particle or a Force can look for neighbours");
  module.search_radius_key = node.text;
  module.in_spawn = false;
}

void read_strand_length(Module& module, const Node& node) {
  const auto key = std::ranges::find(module.keys, node.as_string(), &Module::Key::name);
  if (key == module.keys.end() || key->type != Type::count)
    fail(node.where, "a strand's length is one of the keys, of type u32");
  if (!module.in_update || module.returns != Module::Returns::particle || module.reads_geometry() ||
      !module.search_radius_key.empty()) {
    fail(node.where,
         "only a module in 'update' that returns a Particle, and reads no files, depth or neighbours, can place "
         "strands");
  }
  module.strand_length_key = node.text;
  module.in_spawn = false;
}

std::string pose_key(const Module& module, const Node& node) {
  const auto key = std::ranges::find(module.keys, node.as_string(), &Module::Key::name);
  if (module.returns != Module::Returns::contact || key == module.keys.end() || key->type != Type::vector)
    fail(node.where, "this must name one of a collider's keys, of type vec3f");
  return node.text;
}

std::string scale_key(const Module& module, const Node& node) {
  const auto key = std::ranges::find(module.keys, node.as_string(), &Module::Key::name);
  if (module.anchors.empty() || key == module.keys.end() || key->type != Type::number)
    fail(node.where, "this must name a key of type f32, of a collider that has 'anchors'");
  return node.text;
}

std::string rotation_key(const Module& module, const Node& node) {
  std::string key = pose_key(module, node);
  if (module.anchors.empty()) fail(node.where, "a collider that turns needs 'anchors', to turn about");
  if (!module.angles.empty()) fail(node.where, "a collider has 'angles' or 'facing', not both");
  return key;
}

void check_neighbour_queries(const Module& module) {
  for (std::size_t at = 0; at + 1 < module.tokens.size(); ++at) {
    const Token& token = module.tokens[at];
    if (module.tokens[at + 1].text != "(" || module.declares.contains(token.text)) continue;
    if (token.text == "neighbors" || token.text == "next_neighbor") {
      fail(token.where, "unknown function '{}'{}", token.text,
           suggestion(token.text, std::vector<std::string>{"neighbours", "next_neighbour"}));
    }
    if (token.text == "neighbours" && module.search_radius_key.empty()) {
      fail(token.where,
           R"(a module that looks for neighbours must name the key that says how far: //! reach = "radius")");
    }
  }
}

void read_declaration(Module& module, const Location& file) {
  const Node declaration = parse_declaration(file);
  Problems problems;
  TableReader reader(declaration, problems);
  reader.read("help", [&](const Node& n) { module.help = n.as_string(); });
  reader.read("list", [&](const Node& n) {
    const int list = choose<int>(n, "list", {"spawn", "update", "both", "material"});
    if ((list == 3) != (module.returns == Module::Returns::surface))
      fail(n.where, "a module goes in 'material' if it takes a Surface, and only then");
    if (list == 3) return;
    if (!module.in_spawn && list != 1)
      fail(n.where, "a module that returns a Force or a Contact goes only in 'update'");
    module.in_spawn = list != 1;
    module.in_update = list != 0;
  });
  reader.read_each("anchors", max_keys, [&](const Node& n) { module.anchors.push_back(pose_key(module, n)); });
  reader.read("angles", [&](const Node& n) { module.angles = rotation_key(module, n); });
  reader.read("facing", [&](const Node& n) { module.facing = rotation_key(module, n); });
  reader.read("scale", [&](const Node& n) { module.scale = scale_key(module, n); });
  reader.read("reach", [&](const Node& n) { read_search_radius(module, n); });
  reader.read("strand_length", [&](const Node& n) { read_strand_length(module, n); });
  reader.read("walls", [&](const Node& n) {
    if (module.returns != Module::Returns::particle || !module.declares.contains(n.as_string()))
      fail(n.where, "'walls' names another function of a module that returns a Particle");
    module.walls = n.text;
  });
  reader.read("keys", [&](const Node& table) {
    TableReader keys(table, problems);
    for (Module::Key& key : module.keys) keys.read(key.name, [&](const Node& n) { read_key(key, n, problems); });
    keys.read("when", [&](const Node& n) {
      TableReader when(n, problems);
      when.require("example", [&](const Node& example) { module.when_example = example.as_string(); });
      when.finish("the declaration of 'when'");
    });
    keys.finish(fmt::format("the parameters of {}()", module.name));
  });
  reader.finish("a module's declaration");
  problems.fail_if_any();
}

bool has_key(const Module& module, std::string_view name, Type type) {
  return std::ranges::any_of(module.keys, [&](const Module::Key& key) { return key.name == name && key.type == type; });
}

}  // namespace

bool belongs_in(const Module& module, ModuleList list) {
  if (list == ModuleList::material) return module.returns == Module::Returns::surface;
  return list == ModuleList::spawn ? module.in_spawn : module.in_update;
}

bool Module::is_grid() const {
  return birth_inputs.contains("shape.grid") && has_key(*this, "counts", Type::counts) &&
         has_key(*this, "spacing", Type::vector);
}

bool Module::is_box_of_walls() const {
  return !walls.empty() && has_key(*this, "min", Type::vector) && has_key(*this, "max", Type::vector);
}

Node parse_declaration(const Location& file) { return parse_document(declaration_of(file.source->text), file); }

Module read_module(const Location& file) {
  Module module{.name = std::filesystem::path(file.source->name).stem().string(),
                .tokens = tokenize(file.source->text, std::array{Anchor{0, file}})};
  if (module.tokens.size() > max_module_tokens) {
    fail(module.tokens[max_module_tokens].where, "a module is limited to {} names, numbers and signs",
         max_module_tokens);
  }
  const std::optional<std::size_t> function = scan_tokens(module);
  if (!function) fail(file, "a module's function is named after its file, but there is no 'fn {}' here", module.name);
  read_signature(module, *function);
  read_declaration(module, file);
  check_neighbour_queries(module);
  return module;
}

const ModuleCatalogue& built_in_modules() {
  static const ModuleCatalogue modules = [] {
    ModuleCatalogue list;
    for (const auto& [path, text] : shader_files()) {
      if (path.starts_with("modules/"))
        list.push_back(std::make_shared<Module>(read_module(open_source(std::string(path), text))));
    }
    return list;
  }();
  return modules;
}

}  // namespace mote
