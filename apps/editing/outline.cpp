#include "editing/outline.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

#include "editing/edits.hpp"
#include "editing/file_types.hpp"

namespace mote::editor {
namespace {

constexpr std::array<std::string_view, 6> emission_keys{"rate",  "rate_per_distance", "delay", "duration", "loop",
                                                        "bursts"};

/// Infers the kind of a value that has no schema.
KeyInfo::Kind infer_kind(const TomlNode& value) {
  if (is_hex(value) || (value.kind == TomlNode::Kind::list && value.children.size() == 4)) return KeyInfo::Kind::color;
  if (value.kind == TomlNode::Kind::list) return KeyInfo::Kind::vector;
  for (const TomlNode* inner : {value.child("min"), value.find({"curve", "0", "1"})}) {
    if (inner != nullptr) return infer_kind(*inner);
  }
  return KeyInfo::Kind::number;
}

/// A part of a value, which a menu cannot remove.
KeyInfo part_key(KeyInfo key, std::string name) {
  key.name = std::move(name);
  key.help.clear();
  key.required = true;
  return key;
}

bool has_key(const TableInfo& table, std::string_view name) {
  return std::ranges::count(table.keys, name, &KeyInfo::name) > 0;
}

bool may_be_animated(const TomlNode* file) { return file != nullptr && has_extension(file->text, "glb gltf fbx"); }

bool applies_to_draw(const TomlNode& draw, const TableInfo& table, const std::string& key) {
  const auto has = [&](std::string_view other) { return draw.child(other) != nullptr; };
  const auto value_of = [&](std::string_view other) {
    if (has(other)) return *draw.child(other);
    const auto info = std::ranges::find(table.keys, other, &KeyInfo::name);
    return info != table.keys.end() ? parse_value(info->fallback) : TomlNode{};
  };
  if (key == "cutoff" || key == "softness") return (value_of("blend").text == "opaque") == (key == "cutoff");
  if (key == "distortion") return value_of("blend").text == "distort";
  if (key == "scattering") return value_of("lit").number != 0;
  if (key == "layer" || key == "frames" || key == "flip_x" || key == "flip_y") {
    const TomlNode* texture = draw.child("texture");
    return texture != nullptr && (!texture->text.empty() || !texture->children.empty());
  }
  if (key == "frame" || key == "frame_blend") return has("frames");
  if (key == "mesh") return !has("file");
  const bool is_flat = has("normal") || has("tilt") || has("tumble");
  if (key == "stretch" || key == "axis") return !is_flat && !has(key == "axis" ? "stretch" : "axis");
  return (key != "normal" && key != "tilt" && key != "tumble") || (!has("stretch") && !has("axis"));
}

/// A key of a range or a curve.
KeyInfo value_key(std::string_view name) {
  static const Schema tables = value_tables();
  for (const TableInfo& table : tables) {
    if (const auto key = std::ranges::find(table.keys, name, &KeyInfo::name); key != table.keys.end()) return *key;
  }
  return {};
}

/// The schema of `node`, which is at `path` inside a value of the key `outer`.
KeyInfo key_of_part(const KeyInfo& outer, const Path& path, const TomlNode& node) {
  if (outer.kind == KeyInfo::Kind::params) return param_field(path, node).key;
  if (outer.kind == KeyInfo::Kind::attributes || node.key == "times") return infer_key_info(node);
  if (node.key == "by" || node.key == "ease" || node.key == "per_channel") return value_key(node.key);
  const auto ancestor = [&](std::size_t up) { return path.size() > up ? path[path.size() - 1 - up] : ""; };
  const bool is_limit = path.size() == 3 && path[0] == "params" && (node.key == "min" || node.key == "max");
  if (is_limit || (ancestor(2) == "curve" && node.key == "0")) return {.name = node.key, .constant = true};
  KeyInfo key = outer;
  const bool is_component = node.key_spans.empty() && ancestor(1) != "curve" && ancestor(2) != "curve";
  if (is_component && outer.kind == KeyInfo::Kind::counts) key.kind = KeyInfo::Kind::count;
  if (is_component && (outer.kind == KeyInfo::Kind::vector || outer.kind == KeyInfo::Kind::color))
    key.kind = KeyInfo::Kind::number;
  return key;
}

void visit_children(const Outline& outline, const Field& field, const TomlNode& node,
                    const std::function<void(const Field&, const TomlNode&)>& visitor) {
  const bool is_table = outline.table_at(field.path) != nullptr;
  const std::vector<KeyInfo> keys = is_table ? outline.keys_of(field.path) : std::vector<KeyInfo>();
  if (!is_table && node.kind == TomlNode::Kind::table && !field.key.family.empty()) return;
  for (const TomlNode& child : node.children) {
    const Path path = field.path / child.key;
    const auto key = std::ranges::find(keys, child.key, &KeyInfo::name);
    if (is_table && key == keys.end()) continue;
    const Field part{path, is_table ? *key : key_of_part(field.key, path, child)};
    visitor(part, child);
    if (!child.children.empty()) visit_children(outline, part, child, visitor);
  }
}

std::vector<Field> parts_of_curve(const Field& field, const std::vector<TomlNode>& points, std::size_t point,
                                  bool has_particle) {
  KeyInfo position{.name = "at", .help = "The point's place along the curve.", .required = true, .constant = true};
  if (point > 0) position.min = points[point - 1].children[0].number;
  if (point + 1 < points.size()) position.max = std::max(points[point + 1].children[0].number, position.min);
  const Path at = field.path / "curve" / point;
  KeyInfo by = value_key("by");
  by.fallback = is_animated(field.path) ? R"("time")" : R"("p.age / p.lifetime")";
  by.required = !has_particle && !is_animated(field.path);
  return {{at / std::size_t{0}, position},
          {at / std::size_t{1}, part_key(field.key, "point")},
          {field.path / "by", by},
          {field.path / "ease", value_key("ease")}};
}

}  // namespace

bool Outline::has_raw_colors() const {
  const TomlNode* tonemap = root.find({"view", "tonemap"});
  return tonemap != nullptr && tonemap->text == "raw";
}

std::vector<Path> Outline::elements(const Path& list) const {
  const TomlNode* node = root.find(list);
  if (node == nullptr && list.back() != "draw") return {};
  if (node == nullptr || node->kind != TomlNode::Kind::list) return {list};
  std::vector<Path> paths;
  paths.reserve(node->children.size());
  for (std::size_t i = 0; i < node->children.size(); ++i) paths.push_back(list / i);
  return paths;
}

Path Outline::emitter_of(const Path& path) const {
  const TomlNode* emitters = root.child("emitter");
  const std::ptrdiff_t depth = emitters != nullptr && emitters->kind == TomlNode::Kind::list ? 2 : 1;
  return std::ssize(path) >= depth && path[0] == "emitter" ? Path(path.begin(), path.begin() + depth) : Path{};
}

std::string Outline::name_of(const Path& emitter) const {
  const TomlNode* name = root.find(emitter / "name");
  return name != nullptr && !name->text.empty() ? name->text : "emitter" + (emitter.size() == 2 ? emitter[1] : "0");
}

std::vector<const TableInfo*> Outline::family(const std::string& name) const {
  std::vector<const TableInfo*> tables;
  for (const TableInfo& table : schema) {
    if (table.family == name) tables.push_back(&table);
  }
  return tables;
}

const TableInfo* Outline::table_at(const Path& path) const {
  if (path.empty()) return &schema.front();
  const TomlNode* node = root.find(path);
  if (node != nullptr && node->kind != TomlNode::Kind::table) return nullptr;
  const TomlNode* list = root.find(parent_of(path));
  const Path named = list != nullptr && list->kind == TomlNode::Kind::list ? parent_of(path) : path;
  const TableInfo* outer = table_at(parent_of(named));
  if (outer == nullptr) return nullptr;
  const auto key = std::ranges::find(outer->keys, named.back(), &KeyInfo::name);
  if (key == outer->keys.end()) return nullptr;
  const TomlNode* type = node != nullptr ? node->child("type") : nullptr;
  const auto found = std::ranges::find_if(schema, [&](const TableInfo& table) {
    return table.family == key->family && (type != nullptr ? table.type == type->text : table.is_default);
  });
  return found == schema.end() ? nullptr : &*found;
}

bool Outline::applies(const Path& table, const std::string& key) const {
  const TableInfo* info = table_at(table);
  if (info == nullptr) return true;
  const TomlNode unwritten;
  const TomlNode& node = root.find(table) != nullptr ? *root.find(table) : unwritten;
  if (key == "animation") return may_be_animated(node.child("file"));
  if (key == "file" && has_key(*info, "input")) return node.child("input") == nullptr;
  if (info->family == "draw") return applies_to_draw(node, *info, key);
  if (info->family == "burst") return key != "cycles" || node.child("interval") != nullptr;
  if (info->family == "trigger")
    return key != "rate" || (node.child("on") != nullptr && node.child("on")->text == "life");
  if (info->family != "emitter" || std::ranges::count(emission_keys, key) == 0) return true;
  return node.child("trigger") == nullptr && (key != "loop" || node.child("duration") != nullptr);
}

std::vector<KeyInfo> Outline::keys_of(const Path& table) const {
  const TableInfo* info = table_at(table);
  if (info == nullptr) return {};
  std::vector<KeyInfo> keys = info->keys;
  std::erase_if(
      keys, [&](const KeyInfo& key) { return !applies(table, key.name) && root.find(table / key.name) == nullptr; });
  for (KeyInfo& key : keys) {
    const bool is_needed = (info->family == "trigger" && key.name == "rate") ||
                           (info->family == "draw" && key.name == "mesh") ||
                           (key.name == "file" && has_key(*info, "input"));
    key.required |= is_needed && applies(table, key.name);
  }
  if (!info->takes_attributes) return keys;
  for (const TomlNode& entry : root.children_at(emitter_of(table) / "attributes")) {
    keys.push_back(infer_key_info(entry));
    keys.back().fallback = toml_string("p." + entry.key);
  }
  return keys;
}

std::optional<KeyInfo> Outline::key_at(const Path& path) const {
  if (path.empty()) return std::nullopt;
  if (table_at(parent_of(path)) != nullptr) {
    const std::vector<KeyInfo> keys = keys_of(parent_of(path));
    const auto key = std::ranges::find(keys, path.back(), &KeyInfo::name);
    return key != keys.end() ? std::optional(*key) : std::nullopt;
  }
  const std::optional<KeyInfo> outer = key_at(parent_of(path));
  const TomlNode* node = root.find(path);
  if (!outer || node == nullptr || (!outer->family.empty() && !node->key_spans.empty())) return std::nullopt;
  return key_of_part(*outer, path, *node);
}

void Outline::visit_values(const std::function<void(const Field&, const TomlNode&)>& visitor) const {
  visit_children(*this, {}, root, visitor);
}

std::string Outline::toml_of(const Field& field) const {
  const TomlNode* written = root.find(field.path);
  return written != nullptr ? std::string(written->span.in(source)) : field.key.fallback;
}

std::vector<Field> Outline::parts_of(const Field& field, std::size_t point) const {
  const TomlNode* value = root.find(field.path);
  std::vector<Field> parts;
  if (value == nullptr) return parts;
  if (value->kind == TomlNode::Kind::list && field.key.kind != KeyInfo::Kind::files && !is_number_list(*value)) {
    const std::string_view letters = field.key.kind == KeyInfo::Kind::color ? "rgba" : "xyzw";
    for (std::size_t i = 0; i < std::min(value->children.size(), letters.size()); ++i)
      parts.push_back({field.path / i, part_key({.fallback = "1"}, {letters[i]})});
  }
  if (value->kind != TomlNode::Kind::table) return parts;
  if (const TomlNode* points = points_of(*value)) {
    parts = parts_of_curve(field, points->children, point, has_particle(field.path));
  } else if (!is_scalar_range(*value, field.key)) {
    for (const char* end : {"min", "max"}) parts.push_back({field.path / end, part_key(field.key, end)});
  }
  if (value->child("per_channel") != nullptr) {
    parts.push_back({field.path / "per_channel", value_key("per_channel")});
  }
  if (const TomlNode* times = value->child("times")) {
    parts.push_back({field.path / "times", infer_key_info(*times)});
    parts.back().key.help = "Multiplies it.";
  }
  return parts;
}

bool Outline::has_particle(const Path& path) const {
  const std::size_t depth = emitter_of(path).size();
  return depth > 0 && path.size() > depth && std::ranges::count(emission_keys, path[depth]) == 0;
}

Path parent_of(const Path& path) { return {path.begin(), path.end() - 1}; }

TomlNode parse_value(const std::string& toml) {
  const std::optional<TomlNode> root = parse("value = " + toml);
  return root ? root->children.at(0) : TomlNode{};
}

bool is_number_list(const TomlNode& node) {
  return node.kind == TomlNode::Kind::list && !node.children.empty() && std::ranges::all_of(node.children, is_number);
}

const TomlNode* points_of(const TomlNode& value) {
  const TomlNode* points = value.kind == TomlNode::Kind::table ? value.child("curve") : nullptr;
  const auto is_point = [](const TomlNode& point) {
    return point.kind == TomlNode::Kind::list && point.children.size() == 2 && is_number(point.children[0]) &&
           std::isfinite(point.children[0].number);
  };
  const bool is_curve = points != nullptr && points->kind == TomlNode::Kind::list && !points->children.empty() &&
                        std::ranges::all_of(points->children, is_point);
  return is_curve ? points : nullptr;
}

Ease ease_of(const TomlNode& curve) {
  const TomlNode* ease = curve.child("ease");
  const auto index = ease != nullptr ? std::ranges::find(ease_names, ease->text) - ease_names.begin() : 0;
  return index < std::ssize(ease_names) ? static_cast<Ease>(index) : Ease::linear;
}

bool is_scalar_range(const TomlNode& value, const KeyInfo& key) {
  const TomlNode* min = value.child("min");
  const TomlNode* max = value.child("max");
  return key.kind != KeyInfo::Kind::color && min != nullptr && max != nullptr && is_number(*min) && is_number(*max);
}

KeyInfo infer_key_info(const TomlNode& entry) {
  return {.name = entry.key, .kind = infer_kind(entry), .fallback = "1", .has_default = false};
}

Field param_field(const Path& path, const TomlNode& entry) {
  const TomlNode* value = entry.child("default");
  KeyInfo key = infer_key_info(value != nullptr ? *value : entry);
  key.name = entry.key;
  key.required = value != nullptr;
  if (const TomlNode* min = entry.child("min")) key.min = min->number;
  if (const TomlNode* max = entry.child("max")) key.max = std::max(max->number, key.min);
  key.fallback = toml_number(std::clamp(1.0, key.min, key.max));
  return {value != nullptr ? path / "default" : path, key};
}

std::optional<Field> param_named_by(const TomlNode& root, const TomlNode& value) {
  constexpr std::string_view prefix = "params.";
  if (!value.text.starts_with(prefix)) return std::nullopt;
  const Path path{"params", value.text.substr(prefix.size())};
  const TomlNode* entry = root.find(path);
  return entry != nullptr ? std::optional(param_field(path, *entry)) : std::nullopt;
}

bool is_section(const KeyInfo& key) { return key.kind >= KeyInfo::Kind::table && key.fallback.empty(); }

bool is_hidden_by_default(const KeyInfo& key) {
  if (is_section(key) || key.required) return false;
  constexpr std::array<std::string_view, 8> rarely_used{"when", "warm_up", "delay",        "loop",
                                                        "lit",  "scenery", "casts_shadow", "filter"};
  return !key.has_default || std::ranges::count(rarely_used, key.name) > 0 || key.choices.size() == 1 ||
         key.min == key.max;
}

}  // namespace mote::editor
