#include "editing/actions.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/failure.hpp"
#include "editing/dependencies.hpp"
#include "editing/edits.hpp"
#include "editing/emitters.hpp"
#include "editing/renames.hpp"

namespace mote::editor {
namespace {

Edit set_edit(Path path, std::string toml) {
  return [at = std::move(path), value = std::move(toml)](std::string text) { return set(std::move(text), at, value); };
}

Edit erase_edit(Path path) {
  return [at = std::move(path)](std::string text) { return erase(std::move(text), at); };
}

Edit sequence(std::vector<Edit> edits) {
  return [all = std::move(edits)](std::string text) {
    for (const Edit& edit : all) text = edit(std::move(text));
    return text;
  };
}

Action disable_if(const std::string& reason, Action action) {
  if (reason.empty()) return action;
  action.help = reason;
  action.edits.clear();
  return action;
}

/// Twice the emitter's current capacity, to leave headroom for further edits.
std::string suggested_capacity(const Outline& outline, const Path& emitter) {
  constexpr double min_capacity = 1000;
  constexpr double max_capacity = 2e9;
  double capacity = 0;
  if (outline.effect != nullptr) {
    const std::vector<EmitterInfo>& emitters = outline.effect->emitters;
    const auto found = std::ranges::find(emitters, outline.name_of(emitter), &EmitterInfo::name);
    if (found != emitters.end()) capacity = found->capacity;
  }
  return fmt::format("{:.0f}", std::clamp(2 * capacity, min_capacity, max_capacity));
}

double largest_number_in(const TomlNode* value) {
  if (value == nullptr) return 0;
  double largest = value->number;
  for (const TomlNode& child : value->children) largest = std::max(largest, largest_number_in(&child));
  return largest;
}

Edit rename_edit(const Outline& outline, const Path& emitter, const std::string& name) {
  return rename_action(outline, emitter, name).edits.at(0);
}

/// Adjusts the action for an emitter key whose initial value depends on the rest of the effect.
void fit_to_emitter(Action& action, const Outline& outline, const Path& emitter, const KeyInfo& key) {
  const auto start_with = [&](std::string toml) { action.edits = {set_edit(action.path, std::move(toml))}; };
  if (key.name == "name") action.edits = {rename_edit(outline, emitter, unused_name(outline))};
  if (key.name == "capacity") start_with(suggested_capacity(outline, emitter));
  if (key.name == "duration") {
    double seconds = parse_value(key.fallback).number;
    for (const Path& burst : outline.elements(emitter / "bursts"))
      seconds = std::max(seconds, std::floor(largest_number_in(outline.root.find(burst / "time"))) + 1);
    start_with(toml_number(seconds));
  }
  if (key.name != "trigger") return;
  const Path parent = possible_parent(outline, emitter);
  action.edits.clear();
  if (parent.empty()) return;
  // A default name comes from the emitter's index, and would change when emitters are reordered.
  const bool is_named = outline.root.find(parent / "name") != nullptr;
  const std::string name = is_named ? outline.name_of(parent) : unused_name(outline);
  start_with(fmt::format(R"({{ emitter = {}, on = "death" }})", toml_string(name)));
  if (!is_named) action.edits = {sequence({rename_edit(outline, parent, name), action.edits[0]})};
}

Action add_element_action(const Outline& outline, const Path& list, const TableInfo& table) {
  Action action{.label = table.type, .help = table.help, .path = list, .added = list / outline.elements(list).size()};
  Entries entries;
  if (!table.type.empty()) entries.emplace_back("type", toml_string(table.type));
  for (const KeyInfo& key : table.keys) {
    if (key.required) entries.emplace_back(key.name, key.fallback);
    const bool is_written =
        key.required || std::ranges::count(table.starter, key.name, &Entries::value_type::first) > 0;
    if (is_written && key.file != KeyInfo::File::none) action.files.push_back({action.added / key.name, key});
  }
  entries.insert(entries.end(), table.starter.begin(), table.starter.end());
  if (table.family == "emitter") entries.emplace(entries.begin(), "name", toml_string(unused_name(outline)));
  if (table.needs_depth && has_flat_bounds(outline, outline.emitter_of(list))) entries.emplace_back("planar", "true");
  // An emitter without a `draw` has an implicit billboard, which must not be replaced.
  const bool has_implicit = table.family == "draw" && outline.root.find(list) == nullptr;
  action.edits = {[list, entries, has_implicit](std::string text) {
    if (has_implicit) text = append(std::move(text), list, {{"type", R"("billboard")"}});
    return append(std::move(text), list, entries);
  }};
  return disable_if(why_cannot_add(outline, list, table), std::move(action));
}

/// The first constant in a value, from which its other forms start.
std::optional<std::string> constant_in(const Outline& outline, const TomlNode* value) {
  if (value == nullptr) return std::nullopt;
  if (is_number(*value) || is_number_list(*value) || is_hex(*value) || value->kind == TomlNode::Kind::boolean)
    return std::string(value->span.in(outline.source));
  return constant_in(outline, value->child("min") != nullptr ? value->child("min") : value->find({"curve", "0", "1"}));
}

/// The constants that a value's other forms may start from, the best first.
std::vector<std::string> starting_constants(const Outline& outline, const Field& field) {
  if (const auto written = constant_in(outline, outline.root.find(field.path))) return {*written};
  std::vector<std::string> constants;
  // Start from the range's other end, since min may not exceed max.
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
  const TomlNode value = parse_value(toml);
  // An integer literal in WGSL must fit in 32 bits.
  const auto wgsl = [](double x) { return std::abs(x) < 0x1p31 ? toml_number(x) : fmt::format("{:e}", x); };
  std::vector<std::string> parts;
  parts.reserve(value.children.size());
  for (const TomlNode& part : value.children) parts.push_back(wgsl(part.number));
  if (is_hex(value)) {
    if (const Result<std::vector<float>> channels = parse_param(value.text, raw_colors)) {
      for (const float channel : *channels) parts.push_back(fmt::format("{:.4g}", channel));
    }
  }
  if (parts.empty()) return toml_string(is_number(value) ? wgsl(value.number) : toml);
  return toml_string(fmt::format("vec{}f({})", parts.size(), fmt::join(parts, ", ")));
}

/// Removes the keys of a table that no longer apply after an edit, and adds those that have become required.
std::string with_consistent_keys(const Outline& before, const Path& table, std::string text) {
  const std::optional<TomlNode> root = parse(text);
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
std::optional<std::string> with_capacities(const Outline& before, std::string text, const Validator& check) {
  // The reader reports a missing capacity at the emitter's line, and a child's only once its parent is valid.
  for (Diagnostics problems = check(text); !problems.empty(); problems = check(text)) {
    const std::optional<TomlNode> root = parse(text);
    if (!root) return std::nullopt;
    const Outline after{text, *root, before.schema, before.effect};
    const std::vector<Path> emitters = after.elements({"emitter"});
    const auto failing = std::ranges::find_if(emitters, [&](const Path& emitter) {
      const TomlNode& node = *root->find(emitter);
      const auto line = 1 + std::ranges::count(std::string_view(text).substr(0, node.entry.begin), '\n');
      return std::cmp_equal(line, problems.front().line) && node.child("capacity") == nullptr;
    });
    if (failing == emitters.end()) return std::nullopt;
    text = set(text, *failing / "capacity", suggested_capacity(after, *failing));
  }
  return text;
}

}  // namespace

Action add_key_action(const Outline& outline, const Field& field) {
  const KeyInfo& key = field.key;
  Action action{.label = key.name, .help = key.help, .path = field.path, .added = field.path};
  // There is no point in adding a key that has only one possible value.
  if (key.choices.size() == 1 || key.min == key.max) return action;
  action.edits = {set_edit(field.path, key.name == "when" ? R"("p.age >= 0")" : key.fallback)};
  const Path emitter = outline.emitter_of(field.path);
  if (!emitter.empty() && parent_of(field.path) == emitter) fit_to_emitter(action, outline, emitter, key);
  return action;
}

Action set_value_action(const Path& path, const std::string& toml) {
  return {.label = path.back(), .path = path, .edits = {set_edit(path, toml)}};
}

std::vector<Action> add_element_actions(const Outline& outline, const Field& list) {
  std::vector<Action> actions;
  for (const TableInfo* table : outline.family(list.key.family))
    actions.push_back(add_element_action(outline, list.path, *table));
  return actions;
}

Action swap_action(const Path& list, std::size_t index) {
  return {.label = "Move", .path = list, .edits = {[list, index](std::string text) {
                                           return swap_with_next(std::move(text), list, index);
                                         }}};
}

std::vector<Action> type_actions(const Outline& outline, const Field& table) {
  const TableInfo* current = outline.table_at(table.path);
  std::vector<Action> actions;
  for (const TableInfo* other : outline.family(table.key.family)) {
    std::vector<Edit> edits{set_edit(table.path / "type", toml_string(other->type))};
    for (const KeyInfo& old : current != nullptr ? std::span(current->keys) : std::span<const KeyInfo>()) {
      if (std::ranges::count(other->keys, old.name, &KeyInfo::name) == 0)
        edits.push_back(erase_edit(table.path / old.name));
    }
    actions.push_back({.label = other->type,
                       .help = other->help,
                       .path = table.path / "type",
                       .edits = {sequence(std::move(edits))},
                       .is_current = other == current});
  }
  return actions;
}

std::vector<Action> choice_actions(const Outline& outline, const Field& field) {
  const std::string current = parse_value(outline.toml_of(field)).text;
  std::vector<Action> actions;
  actions.reserve(field.key.choices.size());
  for (const std::string& choice : field.key.choices) {
    actions.push_back(disable_if(why_cannot_choose(outline, field.path, choice),
                                 {.label = choice,
                                  .path = field.path,
                                  .edits = {set_edit(field.path, toml_string(choice))},
                                  .is_current = choice == current}));
  }
  return actions;
}

std::vector<Action> value_form_actions(const Outline& outline, const Field& field) {
  if (!takes_value_forms(field.key)) return {};
  const TomlNode* written = outline.root.find(field.path);
  const TomlNode value = written != nullptr ? *written : parse_value(field.key.fallback);
  const bool is_expression = value.kind == TomlNode::Kind::string && !is_hex(value);
  const bool is_table = value.kind == TomlNode::Kind::table;
  const std::vector<std::string> constants = starting_constants(outline, field);
  std::vector<Action> actions;
  const auto add = [&](const std::string& label, bool is_current, const auto& toml_from) {
    Action action{.label = label, .path = field.path, .is_current = is_current, .may_affect_other_keys = false};
    for (const std::string& constant : constants) action.edits.push_back(set_edit(field.path, toml_from(constant)));
    const bool is_infinite = label != "Constant" && constants.front().find("inf") != std::string::npos;
    actions.push_back(disable_if(is_infinite ? "Only a constant can be infinite." : "", std::move(action)));
  };
  add("Constant", !is_expression && !is_table, std::identity());
  if (field.key.kind != KeyInfo::Kind::condition) {
    if (!is_animated(field.path)) {
      add("Random range", is_table && points_of(value) == nullptr,
          [](const std::string& c) { return fmt::format("{{ min = {0}, max = {0} }}", c); });
    }
    // The particle's age, a curve's default input, varies only in `update` and `draw`.
    const std::string& section = field.path.at(outline.emitter_of(field.path).size());
    const char* by = section == "update" || section == "draw" || is_animated(field.path) ? "" : R"(, by = "time")";
    add("Curve", points_of(value) != nullptr,
        [&](const std::string& c) { return fmt::format("{{ curve = [[0, {0}], [1, {0}]]{1} }}", c, by); });
  }
  add("Expression", is_expression, [&](const std::string& c) { return as_expression(c, outline.has_raw_colors()); });
  if (is_table && value.child("times") == nullptr)
    actions.push_back({.label = "Multiply it", .path = field.path, .edits = {set_edit(field.path / "times", "1")}});
  return actions;
}

Action remove_action(const Outline& outline, const Path& path, const Validator& check) {
  Action action{.label = "Remove", .path = path, .edits = {erase_edit(path)}};
  if (const bool is_modules = path == Path{"modules"}; is_modules || path == outline.emitter_of(path) / "capacity") {
    const bool is_needed = !check(erase(outline.source, path)).empty() && check(outline.source).empty();
    const char* why = is_modules ? "One of them is in use." : "Nothing else bounds the count.";
    return disable_if(is_needed ? why : "", std::move(action));
  }
  const TomlNode* owner = outline.root.find(parent_of(path));
  const bool is_listed = owner != nullptr && owner->kind == TomlNode::Kind::list;
  if (const TableInfo* table = outline.table_at(path);
      table != nullptr && (!is_listed || owner->children.size() == 1)) {
    const Path list = is_listed ? parent_of(path) : path;
    action.edits = {table->family == "draw" ? set_edit(list, "[]") : erase_edit(list)};
  }
  return disable_if(why_cannot_remove(outline, path), std::move(action));
}

std::string apply_action(const Outline& outline, const Action& action, const Validator& check,
                         std::span<const std::string> files) {
  if (files.size() != action.files.size()) fail("this needs the names of {} files", action.files.size());
  std::optional<std::string> first;
  for (const Edit& edit : action.edits) {
    std::string text = edit(outline.source);
    for (std::size_t i = 0; i < files.size(); ++i)
      text = set(std::move(text), action.files[i].path, toml_string(files[i]));
    if (const Path table = parent_of(action.path); action.may_affect_other_keys && outline.table_at(table) != nullptr)
      text = with_consistent_keys(outline, table, std::move(text));
    if (std::optional<std::string> loading = with_capacities(outline, text, check)) return *std::move(loading);
    if (!first) first = std::move(text);
  }
  if (!first) fail("{}", action.help);
  // An effect that already has errors must stay editable, or it could not be fixed.
  if (!check(outline.source).empty()) return *std::move(first);
  fail("nothing was changed, because then: {}", check(*first).front().message);
}

}  // namespace mote::editor
