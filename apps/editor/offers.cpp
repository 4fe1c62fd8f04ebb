#include "editor/offers.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "common/error.hpp"
#include "editor/dependencies.hpp"
#include "editor/edits.hpp"

namespace mote::editor {
namespace {

Edit setting(Path path, std::string toml) {
  return [at = std::move(path), value = std::move(toml)](std::string text) { return set(std::move(text), at, value); };
}

Edit erasing(Path path) {
  return [at = std::move(path)](std::string text) { return erase(std::move(text), at); };
}

Edit in_turn(std::vector<Edit> edits) {
  return [all = std::move(edits)](std::string text) {
    for (const Edit& edit : all) text = edit(std::move(text));
    return text;
  };
}

Offer unless(const std::string& obstacle, Offer offer) {
  if (obstacle.empty()) return offer;
  offer.help = obstacle;
  offer.edits.clear();
  return offer;
}

/// Twice what the emitter holds now, so that there is room to play.
std::string roomy_capacity(const Outline& outline, const Path& emitter) {
  constexpr double least = 1000;
  constexpr double most = 2e9;
  double capacity = 0;
  if (outline.effect != nullptr) {
    const std::vector<EmitterInfo>& emitters = outline.effect->emitters;
    const auto found = std::ranges::find(emitters, outline.name_of(emitter), &EmitterInfo::name);
    if (found != emitters.end()) capacity = found->capacity;
  }
  return fmt::format("{:.0f}", std::clamp(2 * capacity, least, most));
}

double largest_number_in(const Item* value) {
  if (value == nullptr) return 0;
  double largest = value->number;
  for (const Item& child : value->children) largest = std::max(largest, largest_number_in(&child));
  return largest;
}

std::string unused_name(const Outline& outline) {
  const std::vector<Path> emitters = outline.elements({"emitter"});
  const auto name_of = [&](const Path& emitter) { return outline.name_of(emitter); };
  std::string name = "sparks";
  for (int number = 2; std::ranges::count(emitters, name, name_of) > 0; ++number)
    name = fmt::format("sparks{}", number);
  return name;
}

Edit naming(const Outline& outline, const Path& emitter, const std::string& name) {
  std::vector<Edit> edits{setting(emitter / "name", toml_string(name))};
  for (const Path& child : children_of(outline, emitter))
    edits.push_back(setting(child / "trigger" / "emitter", toml_string(name)));
  return in_turn(std::move(edits));
}

/// A key of an emitter whose first value depends on the rest of the effect.
void fit_to_emitter(Offer& offer, const Outline& outline, const Path& emitter, const KeyInfo& key) {
  const auto start_with = [&](std::string toml) { offer.edits = {setting(offer.path, std::move(toml))}; };
  if (key.name == "name") offer.edits = {naming(outline, emitter, unused_name(outline))};
  if (key.name == "capacity") start_with(roomy_capacity(outline, emitter));
  if (key.name == "duration") {
    double seconds = parse_value(key.fallback).number;
    for (const Path& burst : outline.elements(emitter / "bursts"))
      seconds = std::max(seconds, std::floor(largest_number_in(outline.root.find(burst / "time"))) + 1);
    start_with(toml_number(seconds));
  }
  if (key.name != "trigger") return;
  const Path parent = possible_parent(outline, emitter);
  offer.edits.clear();
  if (parent.empty()) return;
  // The name that an emitter has by its place would change when emitters are moved.
  const bool is_named = outline.root.find(parent / "name") != nullptr;
  const std::string name = is_named ? outline.name_of(parent) : unused_name(outline);
  start_with(fmt::format(R"({{ emitter = {}, on = "death" }})", toml_string(name)));
  if (!is_named) offer.edits = {in_turn({naming(outline, parent, name), offer.edits[0]})};
}

Offer element_offer(const Outline& outline, const Path& list, const TableInfo& table) {
  Offer offer{.label = table.type, .help = table.help, .path = list};
  Entries entries;
  if (!table.type.empty()) entries.emplace_back("type", toml_string(table.type));
  for (const KeyInfo& key : table.keys) {
    if (key.required) entries.emplace_back(key.name, key.fallback);
    if (key.required && key.kind == KeyInfo::Kind::text)
      offer.files.push_back({list / outline.elements(list).size() / key.name, key});
  }
  entries.insert(entries.end(), table.starter.begin(), table.starter.end());
  if (table.needs_depth && has_flat_bounds(outline, outline.emitter_of(list))) entries.emplace_back("planar", "true");
  // An emitter without a `draw` has one all the same, which must not be replaced.
  const bool has_implicit = table.family == "draw" && outline.root.find(list) == nullptr;
  offer.edits = {[list, entries, has_implicit](std::string text) {
    if (has_implicit) text = append(std::move(text), list, {{"type", R"("billboard")"}});
    return append(std::move(text), list, entries);
  }};
  return unless(obstacle_to_adding(outline, list, table), std::move(offer));
}

/// The first constant in a value, from which its other forms start.
std::optional<std::string> constant_in(const Outline& outline, const Item* value) {
  if (value == nullptr) return std::nullopt;
  if (is_number(*value) || is_numbers(*value) || is_hex(*value) || value->kind == Item::Kind::boolean)
    return std::string(value->span.in(outline.source));
  return constant_in(outline, value->child("min") != nullptr ? value->child("min") : value->find({"curve", "0", "1"}));
}

/// The constants that a value's other forms may start from, the best first.
std::vector<std::string> starting_constants(const Outline& outline, const Field& field) {
  if (const auto written = constant_in(outline, outline.root.find(field.path))) return {*written};
  std::vector<std::string> constants;
  // The ends of a range cannot cross.
  if (const std::string& end = field.path.back();
      (end == "min" || end == "max") && outline.table_at(parent_of(field.path)) == nullptr) {
    if (const auto other =
            constant_in(outline, outline.root.find(parent_of(field.path) / (end == "min" ? "max" : "min"))))
      constants.push_back(*other);
  }
  if (!field.key.fallback.starts_with('"')) constants.push_back(field.key.fallback);
  if (field.key.kind != KeyInfo::Kind::vector) constants.emplace_back("1");
  // An attribute has the type of its expression, and what reads it depends on that.
  constants.insert(constants.end(), {"[0, 0, 0]", "[1, 1, 1, 1]"});
  return constants;
}

std::string as_expression(const std::string& toml, bool raw_colors) {
  const Item value = parse_value(toml);
  // A whole number in WGSL must fit in 32 bits.
  const auto wgsl = [](double x) { return std::abs(x) < 0x1p31 ? toml_number(x) : fmt::format("{:e}", x); };
  std::vector<std::string> parts;
  parts.reserve(value.children.size());
  for (const Item& part : value.children) parts.push_back(wgsl(part.number));
  if (is_hex(value)) {
    if (const Result<std::vector<float>> channels = parse_param(value.text, raw_colors)) {
      for (const float channel : *channels) parts.push_back(fmt::format("{:.4g}", channel));
    }
  }
  if (parts.empty()) return toml_string(is_number(value) ? wgsl(value.number) : toml);
  return toml_string(fmt::format("vec{}f({})", parts.size(), fmt::join(parts, ", ")));
}

/// Drops the keys of a table that an edit has taken the meaning from, and adds those that it has made necessary.
std::string with_consistent_keys(const Outline& before, const Path& table, std::string text) {
  const std::optional<Item> root = parse(text);
  if (!root || root->find(table) == nullptr) return text;
  const Outline after{text, *root, before.schema};
  for (const KeyInfo& key : after.keys_of(table)) {
    const bool is_written = root->find(table / key.name) != nullptr;
    if (is_written && !after.applies(table, key.name) && before.applies(table, key.name))
      return with_consistent_keys(before, table, erase(text, table / key.name));
    if (!is_written && key.required)
      return with_consistent_keys(before, table, set(text, table / key.name, key.fallback));
  }
  return text;
}

/// Gives a capacity to each emitter that does not load without one. Empty if the effect does not load even so.
std::optional<std::string> with_capacities(const Outline& before, std::string text, const Check& check) {
  // The reader reports that at the emitter's own line, and a child's only once its parent is right.
  for (Diagnostics problems = check(text); !problems.empty(); problems = check(text)) {
    const std::optional<Item> root = parse(text);
    if (!root) return std::nullopt;
    const Outline after{text, *root, before.schema, before.effect};
    const std::vector<Path> emitters = after.elements({"emitter"});
    const auto blamed = std::ranges::find_if(emitters, [&](const Path& emitter) {
      const Item& item = *root->find(emitter);
      const auto line = 1 + std::ranges::count(std::string_view(text).substr(0, item.entry.begin), '\n');
      return std::cmp_equal(line, problems.front().line) && item.child("capacity") == nullptr;
    });
    if (blamed == emitters.end()) return std::nullopt;
    text = set(text, *blamed / "capacity", roomy_capacity(after, *blamed));
  }
  return text;
}

}  // namespace

Offer key_offer(const Outline& outline, const Field& field) {
  const KeyInfo& key = field.key;
  Offer offer{.label = key.name, .help = key.help, .path = field.path};
  // A key that can have only one value is no use to add.
  if (key.choices.size() == 1 || key.min == key.max) return offer;
  offer.edits = {setting(field.path, key.name == "when" ? R"("p.age >= 0")" : key.fallback)};
  const Path emitter = outline.emitter_of(field.path);
  if (!emitter.empty() && parent_of(field.path) == emitter) fit_to_emitter(offer, outline, emitter, key);
  return offer;
}

Offer value_offer(const Path& path, const std::string& toml) {
  return {.label = path.back(), .path = path, .edits = {setting(path, toml)}};
}

std::vector<Offer> element_offers(const Outline& outline, const Field& list) {
  std::vector<Offer> offers;
  for (const TableInfo* table : outline.family(list.key.family))
    offers.push_back(element_offer(outline, list.path, *table));
  return offers;
}

Offer swap_offer(const Path& list, std::size_t index) {
  return {.label = "Move", .path = list, .edits = {[list, index](std::string text) {
                                           return swap_with_next(std::move(text), list, index);
                                         }}};
}

std::vector<Offer> type_offers(const Outline& outline, const Field& table) {
  const TableInfo* current = outline.table_at(table.path);
  std::vector<Offer> offers;
  for (const TableInfo* other : outline.family(table.key.family)) {
    std::vector<Edit> edits{setting(table.path / "type", toml_string(other->type))};
    for (const KeyInfo& old : current != nullptr ? std::span(current->keys) : std::span<const KeyInfo>()) {
      if (std::ranges::count(other->keys, old.name, &KeyInfo::name) == 0)
        edits.push_back(erasing(table.path / old.name));
    }
    offers.push_back({.label = other->type,
                      .help = other->help,
                      .path = table.path / "type",
                      .edits = {in_turn(std::move(edits))},
                      .is_current = other == current});
  }
  return offers;
}

std::vector<Offer> choice_offers(const Outline& outline, const Field& field) {
  const std::string current = parse_value(outline.toml_of(field)).text;
  std::vector<Offer> offers;
  offers.reserve(field.key.choices.size());
  for (const std::string& choice : field.key.choices) {
    offers.push_back(
        unless(obstacle_to_choosing(outline, field.path, choice), {.label = choice,
                                                                   .path = field.path,
                                                                   .edits = {setting(field.path, toml_string(choice))},
                                                                   .is_current = choice == current}));
  }
  return offers;
}

std::vector<Offer> form_offers(const Outline& outline, const Field& field) {
  if (!has_forms(field.key)) return {};
  const Item* written = outline.root.find(field.path);
  const Item value = written != nullptr ? *written : parse_value(field.key.fallback);
  const bool is_expression = value.kind == Item::Kind::string && !is_hex(value);
  const bool is_table = value.kind == Item::Kind::table;
  const std::vector<std::string> constants = starting_constants(outline, field);
  std::vector<Offer> offers;
  const auto add = [&](const std::string& label, bool is_current, const auto& toml_from) {
    Offer offer{.label = label, .path = field.path, .is_current = is_current, .may_affect_other_keys = false};
    for (const std::string& constant : constants) offer.edits.push_back(setting(field.path, toml_from(constant)));
    const bool is_infinite = label != "Constant" && constants.front().find("inf") != std::string::npos;
    offers.push_back(unless(is_infinite ? "Only a constant can be infinite." : "", std::move(offer)));
  };
  add("Constant", !is_expression && !is_table, std::identity());
  if (field.key.kind != KeyInfo::Kind::condition) {
    add("Random range", is_table && points_of(value) == nullptr,
        [](const std::string& c) { return fmt::format("{{ min = {0}, max = {0} }}", c); });
    // Only these see a particle grow older.
    const std::string& place = field.path.at(outline.emitter_of(field.path).size());
    const char* by = place == "update" || place == "draw" ? "" : R"(, by = "time")";
    add("Curve", points_of(value) != nullptr,
        [&](const std::string& c) { return fmt::format("{{ curve = [[0, {0}], [1, {0}]]{1} }}", c, by); });
  }
  add("Expression", is_expression, [&](const std::string& c) { return as_expression(c, outline.has_raw_colors()); });
  if (is_table && value.child("times") == nullptr)
    offers.push_back({.label = "Multiply it", .path = field.path, .edits = {setting(field.path / "times", "1")}});
  return offers;
}

Offer removal_offer(const Outline& outline, const Path& path, const Check& check) {
  Offer offer{.label = "Remove", .path = path, .edits = {erasing(path)}};
  if (path == outline.emitter_of(path) / "capacity") {
    const bool is_needed = !check(erase(outline.source, path)).empty() && check(outline.source).empty();
    return unless(is_needed ? "Nothing else bounds the count." : "", std::move(offer));
  }
  const Item* owner = outline.root.find(parent_of(path));
  const bool is_listed = owner != nullptr && owner->kind == Item::Kind::list;
  if (const TableInfo* table = outline.table_at(path);
      table != nullptr && (!is_listed || owner->children.size() == 1)) {
    const Path list = is_listed ? parent_of(path) : path;
    offer.edits = {table->family == "draw" ? setting(list, "[]") : erasing(list)};
  }
  return unless(obstacle_to_removing(outline, path), std::move(offer));
}

std::string accept(const Outline& outline, const Offer& offer, const Check& check, std::span<const std::string> files) {
  if (files.size() != offer.files.size()) app::fail("this needs the names of {} files", offer.files.size());
  std::optional<std::string> first;
  for (const Edit& edit : offer.edits) {
    std::string text = edit(outline.source);
    for (std::size_t i = 0; i < files.size(); ++i)
      text = set(std::move(text), offer.files[i].path, toml_string(files[i]));
    if (const Path table = parent_of(offer.path); offer.may_affect_other_keys && outline.table_at(table) != nullptr)
      text = with_consistent_keys(outline, table, std::move(text));
    if (std::optional<std::string> loading = with_capacities(outline, text, check)) return *std::move(loading);
    if (!first) first = std::move(text);
  }
  if (!first) app::fail("{}", offer.help);
  // An effect that has problems already must be editable, or it could not be mended.
  if (!check(outline.source).empty()) return *std::move(first);
  app::fail("nothing was changed, because then: {}", check(*first).front().message);
}

}  // namespace mote::editor
