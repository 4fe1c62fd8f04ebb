#include "editing/renames.hpp"

#include <algorithm>

#include "editing/dependencies.hpp"
#include "editing/edits.hpp"
#include "effect/references.hpp"
#include "effect/tokens.hpp"

namespace mote::editor {
namespace {

Action rename_emitter(const Outline& outline, const Path& emitter, const std::string& name) {
  Action action{.label = "Rename", .path = emitter / "name"};
  for (const Path& other : outline.elements({"emitter"})) {
    if (other != emitter && outline.name_of(other) == name) action.help = "That name is taken";
  }
  if (name.empty()) action.help = "An emitter needs a name";
  if (!action.help.empty()) return action;
  action.edits = {[emitter, toml = toml_string(name), children = children_of(outline, emitter)](std::string text) {
    for (const Path& child : children) text = set(std::move(text), child / "trigger" / "emitter", toml);
    return set(std::move(text), emitter / "name", toml);
  }};
  return action;
}

/// The names by which an expression at `place` reads the params, if `emitter` is empty, or else that one's particles.
std::vector<std::string> owners_at(const Outline& outline, const Path& place, const Path& emitter) {
  if (emitter.empty()) return {"params"};
  const Path reader = outline.emitter_of(place);
  if (reader.empty()) return {};
  const bool is_in_trigger = is_within(place, reader / "trigger");
  if (reader == emitter && !is_in_trigger) return {"p"};
  if (parent_emitter(outline, reader) != emitter) return {};
  return is_in_trigger ? std::vector<std::string>{"p", "parent"} : std::vector<std::string>{"parent"};
}

Edit rename_user_key(const Outline& outline, const Path& path, const std::string& name) {
  const Path emitter = outline.emitter_of(path);
  std::vector<std::pair<Span, std::string>> replacements;
  outline.visit_values([&](const Field& field, const TomlNode& node) {
    const TableInfo* table = outline.table_at(parent_of(field.path));
    const bool assigns_it = table != nullptr && table->takes_attributes && node.key == path.back() &&
                            outline.emitter_of(field.path) == emitter;
    if (field.path == path || assigns_it) {
      for (const Span& span : node.key_spans) replacements.emplace_back(span, name);
    }
    if (node.kind != TomlNode::Kind::string || !takes_value_forms(field.key)) return;
    for (const std::string& owner : owners_at(outline, field.path, emitter)) {
      for (const std::size_t at : find_references(node.span.in(outline.source), owner + "." + path.back())) {
        const std::size_t begin = node.span.begin + at + owner.size() + 1;
        replacements.emplace_back(Span{begin, begin + path.back().size()}, name);
      }
    }
  });
  return [replacements](std::string text) { return replace_spans(std::move(text), replacements); };
}

}  // namespace

std::string why_cannot_name(const Outline& outline, const Path& table, const std::string& name) {
  if (!is_simple_identifier(name)) return "A letter, then letters, digits or _";
  return outline.root.find(table / name) != nullptr ? "That name is taken" : "";
}

Action rename_action(const Outline& outline, const Path& path, const std::string& name) {
  if (path == outline.emitter_of(path)) return rename_emitter(outline, path, name);
  Action action{.label = "Rename", .path = path, .may_affect_other_keys = false};
  if (name != path.back()) action.help = why_cannot_name(outline, parent_of(path), name);
  if (action.help.empty()) action.edits = {rename_user_key(outline, path, name)};
  return action;
}

}  // namespace mote::editor
