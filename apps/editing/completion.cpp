// Completion of headers, keys and values, from the schema.
#include "editing/completion.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "editing/edits.hpp"
#include "editing/file_types.hpp"

namespace mote::editor {
namespace {

/// Put at the cursor, so that even an empty place has a node. TOML allows it nowhere, and a comment swallows it.
constexpr char cursor_mark = '\x01';

bool holds_cursor(const Span& span, std::size_t cursor) { return span.begin <= cursor && cursor < span.end; }

struct CursorPlace {
  Path path;
  const TomlNode* node = nullptr;
  bool is_in_key = false;
};

std::optional<CursorPlace> find_cursor(const TomlNode& node, const Path& path, std::size_t cursor) {
  if (node.key.find(cursor_mark) != std::string::npos) return CursorPlace{path, &node, true};
  const bool is_scalar = node.kind != TomlNode::Kind::list && node.kind != TomlNode::Kind::table;
  if (is_scalar && holds_cursor(node.span, cursor)) return CursorPlace{path, &node};
  for (const TomlNode& child : node.children) {
    if (std::optional<CursorPlace> found = find_cursor(child, path / child.key, cursor)) return found;
  }
  return std::nullopt;
}

/// Every type of table that could be at this path.
std::vector<const TableInfo*> family_at(const Outline& outline, const Path& path) {
  const std::optional<KeyInfo> key = outline.key_at(path);
  return key && !key->family.empty() ? outline.family(key->family) : std::vector<const TableInfo*>();
}

/// Those of the ranges, curves and params that agree with the keys written so far.
std::vector<KeyInfo> keys_of_value(const Outline& outline, const Path& path) {
  const std::optional<KeyInfo> key = outline.key_at(path);
  if (!key || !takes_value_forms(*key)) return {};
  const bool is_param = path.size() == 2 && path[0] == "params";
  std::vector<KeyInfo> keys;
  for (const TableInfo& table : value_tables()) {
    const auto has = [&](const std::string& name) { return std::ranges::count(table.keys, name, &KeyInfo::name) > 0; };
    const auto fits = [&](const TomlNode& child) {
      return has(child.key) || child.key.find(cursor_mark) != std::string::npos;
    };
    const bool is_allowed = table.family == "param" ? is_param : !is_animated(path) || has("curve");
    if (is_allowed && std::ranges::all_of(outline.root.find(path)->children, fits))
      keys.insert(keys.end(), table.keys.begin(), table.keys.end());
  }
  return keys;
}

std::vector<Suggestion> key_suggestions(const Outline& outline, const Path& table, bool is_header, bool has_value) {
  std::vector<KeyInfo> keys =
      outline.table_at(table) != nullptr ? outline.keys_of(table) : keys_of_value(outline, table);
  if (family_at(outline, table).size() > 1) {
    keys.insert(keys.begin(),
                {.name = "type", .help = "Which kind it is, and so which keys it takes.", .has_default = false});
  }
  std::vector<Suggestion> suggestions;
  for (const KeyInfo& key : keys) {
    if (is_header && key.kind >= KeyInfo::Kind::table) suggestions.push_back({key.name, key.help});
    if (is_header || outline.root.find(table / key.name) != nullptr) continue;
    const bool shows_default = key.has_default && !key.fallback.empty();
    suggestions.push_back({key.name, shows_default ? fmt::format("{} Default: {}.", key.help, key.fallback) : key.help,
                           has_value ? "" : key.name + " = ", !has_value});
  }
  return suggestions;
}

std::vector<Suggestion> string_suggestions(const Outline& outline, const Path& path,
                                           std::span<const std::string> files) {
  std::vector<Suggestion> suggestions;
  if (path.back() == "type") {
    for (const TableInfo* table : family_at(outline, parent_of(path))) {
      if (!table->type.empty()) suggestions.push_back({table->type, table->help});
    }
  }
  const KeyInfo key = outline.key_at(path).value_or(KeyInfo{});
  for (const std::string& choice : key.choices) suggestions.push_back({choice, key.help});
  for (const std::string& file : files) {
    if (is_file_for(key.file, file)) suggestions.push_back({file});
  }
  if (const Path emitter = outline.emitter_of(path); !emitter.empty() && path == emitter / "trigger" / "emitter") {
    for (const Path& other : outline.elements({"emitter"})) {
      if (other != emitter) suggestions.push_back({outline.name_of(other)});
    }
  }
  return suggestions;
}

/// The string that the cursor is in, after its opening quote. One that is not closed ends at the cursor.
Span rest_of_string(std::string_view text, const TomlNode& node, std::size_t cursor) {
  const std::string_view written = text.substr(node.span.begin, node.span.end - 1 - node.span.begin);
  const bool is_closed = written.size() > 1 && written.back() == written.front() && cursor < node.span.end - 1;
  return {node.span.begin + 1, is_closed ? node.span.end - 1 : cursor};
}

}  // namespace

Completion complete_effect(const std::string& text, std::size_t cursor, const Schema& schema,
                           std::span<const std::string> files) {
  const std::string marked = std::string(text).insert(cursor, 1, cursor_mark);
  const TomlNode root = parse_unfinished(marked);
  const Outline outline{marked, root, schema};
  const std::optional<CursorPlace> place = find_cursor(root, {}, cursor);
  if (!place) return {};
  const auto& [path, node, is_in_key] = *place;
  const std::optional<KeyInfo> key = outline.key_at(path);
  Span span = name_around(text, cursor);
  std::vector<Suggestion> suggestions;
  if (is_in_key) {
    const std::size_t next = text.find_first_not_of(" \t", span.end);
    const bool has_value = next != std::string::npos && (text[next] == '=' || text[next] == '.');
    const bool is_header = node->style == TomlNode::Style::section || node->style == TomlNode::Style::sections;
    suggestions = key_suggestions(outline, parent_of(path), is_header, has_value);
  } else if (node->kind == TomlNode::Kind::string && key && takes_value_forms(*key)) {
    return is_hex(*node) ? Completion{} : complete_expression(outline, path, text, cursor);
  } else if (node->kind == TomlNode::Kind::string) {
    // The closing quote is written too, which leaves the cursor after it.
    span = rest_of_string(text, *node, cursor);
    suggestions = string_suggestions(outline, path, files);
    for (Suggestion& each : suggestions) each.text = each.label + text[node->span.begin];
  } else {
    suggestions = string_suggestions(outline, path, files);
    for (Suggestion& each : suggestions) each.text = toml_string(each.label);
    if (key && key->kind == KeyInfo::Kind::condition) suggestions = {{"true", key->help}, {"false", key->help}};
  }
  return {span, best_matches(std::move(suggestions), Span{span.begin, cursor}.in(text))};
}

}  // namespace mote::editor
