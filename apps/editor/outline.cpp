#include "editor/outline.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

#include "editor/edits.hpp"

namespace mote::editor {
namespace {

constexpr std::array<std::string_view, 6> birth_keys{"rate",  "rate_per_distance", "delay", "duration", "loop",
                                                     "bursts"};

/// The kind of a value that has no key to give it one.
KeyInfo::Kind natural_kind(const Item& value) {
  if (is_hex(value) || (value.kind == Item::Kind::list && value.children.size() == 4)) return KeyInfo::Kind::color;
  if (value.kind == Item::Kind::list) return KeyInfo::Kind::vector;
  for (const Item* inner : {value.child("min"), value.find({"curve", "0", "1"})}) {
    if (inner != nullptr) return natural_kind(*inner);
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

bool applies_to_draw(const Item& draw, const TableInfo& table, const std::string& key) {
  if (key == "cutoff" || key == "softness") {
    const auto blends = std::ranges::find(table.keys, "blend", &KeyInfo::name);
    const std::string& blend = draw.child("blend") != nullptr ? draw.child("blend")->text : blends->choices.front();
    return (blend == "opaque") == (key == "cutoff");
  }
  if (key == "layer" || key == "frames") {
    const Item* texture = draw.child("texture");
    return texture != nullptr && (!texture->text.empty() || !texture->children.empty());
  }
  if (key == "frame" || key == "frame_blend") return draw.child("frames") != nullptr;
  const std::array<std::string_view, 3> facings{"stretch", "axis", "normal"};
  return std::ranges::count(facings, key) == 0 || std::ranges::none_of(facings, [&](std::string_view other) {
           return other != key && draw.child(other) != nullptr;
         });
}

std::vector<Field> parts_of_curve(const Field& field, const std::vector<Item>& points, std::size_t point,
                                  bool has_particle) {
  KeyInfo place{.name = "at", .help = "The point's place along the curve.", .required = true, .constant = true};
  if (point > 0) place.min = points[point - 1].children[0].number;
  if (point + 1 < points.size()) place.max = std::max(points[point + 1].children[0].number, place.min);
  const Path at = field.path / "curve" / point;
  const KeyInfo by{.name = "by",
                   .help = "What the curve follows.",
                   .fallback = R"("p.age / p.lifetime")",
                   .required = !has_particle};
  return {{at / std::size_t{0}, place}, {at / std::size_t{1}, part_key(field.key, "point")}, {field.path / "by", by}};
}

}  // namespace

std::vector<Path> Outline::elements(const Path& list) const {
  const Item* item = root.find(list);
  if (item == nullptr && list.back() != "draw") return {};
  if (item == nullptr || item->kind != Item::Kind::list) return {list};
  std::vector<Path> paths;
  paths.reserve(item->children.size());
  for (std::size_t i = 0; i < item->children.size(); ++i) paths.push_back(list / i);
  return paths;
}

Path Outline::emitter_of(const Path& path) const {
  const Item* emitters = root.child("emitter");
  const std::ptrdiff_t depth = emitters != nullptr && emitters->kind == Item::Kind::list ? 2 : 1;
  return std::ssize(path) >= depth && path[0] == "emitter" ? Path(path.begin(), path.begin() + depth) : Path{};
}

std::string Outline::name_of(const Path& emitter) const {
  const Item* name = root.find(emitter / "name");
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
  const Item* item = root.find(path);
  if (item != nullptr && item->kind != Item::Kind::table) return nullptr;
  const Item* list = root.find(parent_of(path));
  const Path named = list != nullptr && list->kind == Item::Kind::list ? parent_of(path) : path;
  const TableInfo* outer = table_at(parent_of(named));
  if (outer == nullptr) return nullptr;
  const auto key = std::ranges::find(outer->keys, named.back(), &KeyInfo::name);
  if (key == outer->keys.end()) return nullptr;
  const Item* type = item != nullptr ? item->child("type") : nullptr;
  const auto found = std::ranges::find_if(schema, [&](const TableInfo& table) {
    return table.family == key->family && (type != nullptr ? table.type == type->text : table.is_default);
  });
  return found == schema.end() ? nullptr : &*found;
}

bool Outline::applies(const Path& table, const std::string& key) const {
  const TableInfo* info = table_at(table);
  if (info == nullptr) return true;
  const Item unwritten;
  const Item& item = root.find(table) != nullptr ? *root.find(table) : unwritten;
  if (info->family == "draw") return applies_to_draw(item, *info, key);
  if (info->family == "burst") return key != "cycles" || item.child("interval") != nullptr;
  if (info->family == "trigger")
    return key != "rate" || (item.child("on") != nullptr && item.child("on")->text == "life");
  if (info->family != "emitter" || std::ranges::count(birth_keys, key) == 0) return true;
  return item.child("trigger") == nullptr && (key != "loop" || item.child("duration") != nullptr);
}

std::vector<KeyInfo> Outline::keys_of(const Path& table) const {
  const TableInfo* info = table_at(table);
  if (info == nullptr) return {};
  std::vector<KeyInfo> keys = info->keys;
  std::erase_if(
      keys, [&](const KeyInfo& key) { return !applies(table, key.name) && root.find(table / key.name) == nullptr; });
  for (KeyInfo& key : keys) key.required |= info->family == "trigger" && key.name == "rate" && applies(table, key.name);
  const Item* attributes = info->takes_attributes ? root.find(emitter_of(table) / "attributes") : nullptr;
  for (const Item& entry : attributes != nullptr ? std::span(attributes->children) : std::span<const Item>()) {
    keys.push_back(users_key(entry));
    keys.back().fallback = toml_string("p." + entry.key);
  }
  return keys;
}

std::string Outline::toml_of(const Field& field) const {
  const Item* written = root.find(field.path);
  return written != nullptr ? std::string(written->span.in(source)) : field.key.fallback;
}

std::vector<Field> Outline::parts_of(const Field& field, std::size_t point) const {
  const Item* value = root.find(field.path);
  std::vector<Field> parts;
  if (value == nullptr) return parts;
  if (value->kind == Item::Kind::list && field.key.kind != KeyInfo::Kind::files && !is_numbers(*value)) {
    const std::string_view letters = field.key.kind == KeyInfo::Kind::color ? "rgba" : "xyzw";
    for (std::size_t i = 0; i < std::min(value->children.size(), letters.size()); ++i)
      parts.push_back({field.path / i, part_key({.fallback = "1"}, {letters[i]})});
  }
  if (value->kind != Item::Kind::table) return parts;
  if (const Item* points = points_of(*value)) {
    parts = parts_of_curve(field, points->children, point, has_particle(field.path));
  } else if (!is_plain_range(*value, field.key)) {
    for (const char* end : {"min", "max"}) parts.push_back({field.path / end, part_key(field.key, end)});
  }
  if (value->child("per_channel") != nullptr) {
    parts.push_back({field.path / "per_channel",
                     {.name = "per_channel", .kind = KeyInfo::Kind::condition, .fallback = "false", .constant = true}});
  }
  if (const Item* times = value->child("times")) {
    parts.push_back({field.path / "times", users_key(*times)});
    parts.back().key.help = "Multiplies it.";
  }
  return parts;
}

bool Outline::has_particle(const Path& path) const {
  const std::size_t depth = emitter_of(path).size();
  return depth > 0 && path.size() > depth && std::ranges::count(birth_keys, path[depth]) == 0;
}

Path parent_of(const Path& path) { return {path.begin(), path.end() - 1}; }

Item parse_value(const std::string& toml) {
  const std::optional<Item> root = parse("value = " + toml);
  return root ? root->children.at(0) : Item{};
}

bool is_numbers(const Item& item) {
  return item.kind == Item::Kind::list && !item.children.empty() && std::ranges::all_of(item.children, is_number);
}

const Item* points_of(const Item& value) {
  const Item* points = value.kind == Item::Kind::table ? value.child("curve") : nullptr;
  const auto is_point = [](const Item& point) {
    return point.kind == Item::Kind::list && point.children.size() == 2 && is_number(point.children[0]) &&
           std::isfinite(point.children[0].number);
  };
  const bool is_curve = points != nullptr && points->kind == Item::Kind::list && !points->children.empty() &&
                        std::ranges::all_of(points->children, is_point);
  return is_curve ? points : nullptr;
}

bool is_plain_range(const Item& value, const KeyInfo& key) {
  const Item* min = value.child("min");
  const Item* max = value.child("max");
  return key.kind != KeyInfo::Kind::color && min != nullptr && max != nullptr && is_number(*min) && is_number(*max);
}

KeyInfo users_key(const Item& entry) {
  return {.name = entry.key, .kind = natural_kind(entry), .fallback = "1", .has_default = false};
}

bool is_section(const KeyInfo& key) { return key.kind >= KeyInfo::Kind::table && key.fallback.empty(); }

bool is_extra(const KeyInfo& key) {
  if (is_section(key) || key.required) return false;
  constexpr std::array<std::string_view, 5> seldom{"when", "warm_up", "delay", "loop", "lit"};
  return !key.has_default || std::ranges::count(seldom, key.name) > 0 || key.choices.size() == 1 || key.min == key.max;
}

}  // namespace mote::editor
