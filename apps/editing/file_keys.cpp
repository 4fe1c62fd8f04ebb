#include "editing/file_keys.hpp"

#include <algorithm>
#include <array>

#include "editing/edits.hpp"
#include "editing/file_types.hpp"

namespace mote::editor {
namespace {

struct ShippedFlipbook {
  std::string_view path;
  std::string_view frames;
};

constexpr auto shipped_flipbooks = std::to_array<ShippedFlipbook>({{"sprites/crystal.png", "[2, 2]"},
                                                                   {"sprites/fireball.png", "[4, 3]"},
                                                                   {"sprites/flame.png", "[8, 3]"},
                                                                   {"sprites/lobes.png", "[2, 2]"},
                                                                   {"sprites/puff.png", "[3, 3]"}});

std::optional<Field> key_in(const Outline& outline, std::span<const Path> tables, const std::string& name) {
  for (const Path& table : tables) {
    for (const KeyInfo& key : outline.keys_of(table)) {
      if (is_file_for(key.file, name)) return Field{table / key.name, key};
    }
  }
  return std::nullopt;
}

std::optional<Field> key_in_emitter(const Outline& outline, const Path& emitter, const std::string& name) {
  for (const char* list : {"draw", "spawn", "update"}) {
    if (std::optional<Field> field = key_in(outline, outline.elements(emitter / list), name)) return field;
  }
  return std::nullopt;
}

/// Keeps the innermost match that starts last.
void find_innermost(const TomlNode& node, const Path& path, std::size_t offset, std::size_t& begin, Path& found) {
  const bool is_section = node.style == TomlNode::Style::section;
  const bool holds = is_section || (node.style == TomlNode::Style::value && offset <= node.entry.end);
  if (holds && node.entry.begin <= offset && node.entry.begin >= begin) {
    begin = node.entry.begin;
    found = path;
  }
  for (const TomlNode& child : node.children) find_innermost(child, path / child.key, offset, begin, found);
}

}  // namespace

std::optional<Field> key_for_file(const Outline& outline, const Path& place, const std::string& name) {
  for (Path path = place; !path.empty(); path.pop_back()) {
    if (const std::optional<KeyInfo> key = outline.key_at(path); key && is_file_for(key->file, name)) {
      const bool is_listed_module = key->file == KeyInfo::File::module && path.size() > 1;
      return Field{is_listed_module ? parent_of(path) : path, *key};
    }
    if (std::optional<Field> field = key_in(outline, {&path, 1}, name)) return field;
  }
  const Path emitter = outline.emitter_of(place);
  for (const Path& each : emitter.empty() ? outline.elements({"emitter"}) : std::vector<Path>{emitter}) {
    const bool is_scenery = emitter.empty() && outline.root.is_true_at(each / "scenery");
    if (std::optional<Field> field = key_in_emitter(outline, each, name); field && !is_scenery) return field;
  }
  return key_in(outline, std::array{Path{}}, name);
}

Path path_at(const TomlNode& root, std::size_t offset) {
  std::size_t begin = 0;
  Path found;
  find_innermost(root, {}, offset, begin, found);
  return found;
}

Action set_file_action(const Outline& outline, const Field& field, const std::string& name) {
  const TomlNode* written = outline.root.find(field.path);
  const Path table = parent_of(field.path);
  const std::string toml = toml_string(name);
  Edit edit;
  if (field.key.file == KeyInfo::File::module) {
    const std::span listed = outline.root.children_at(field.path);
    const bool is_new = std::ranges::count(listed, name, &TomlNode::text) == 0;
    edit = [path = field.path, count = listed.size(), toml, is_new](std::string text) {
      return is_new ? insert(std::move(text), path, count, toml) : text;
    };
  } else {
    // A flipbook's layout, or an animation's name, was that of the file that is replaced.
    const bool is_texture = field.key.kind == KeyInfo::Kind::files && outline.table_at(table) != nullptr;
    const bool replaces = written != nullptr && written->text != name && field.key.file != KeyInfo::File::font;
    const std::span flipbooks(shipped_flipbooks);
    const auto flipbook = std::ranges::find(flipbooks, name, &ShippedFlipbook::path);
    const std::string_view frames = is_texture && flipbook != flipbooks.end() ? flipbook->frames : "";
    edit = [path = field.path, toml, replaces, frames,
            detail = table / (is_texture ? "frames" : "animation")](std::string text) {
      text = set(std::move(text), path, toml);
      if (!frames.empty()) return set(std::move(text), detail, frames);
      return replaces ? erase(std::move(text), detail) : text;
    };
  }
  return {.label = field.key.name, .path = field.path, .edits = {edit}, .added = field.path};
}

}  // namespace mote::editor
