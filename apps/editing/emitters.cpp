#include "editing/emitters.hpp"

#include <algorithm>

#include "editing/dependencies.hpp"
#include "editing/edits.hpp"

namespace mote::editor {

std::string unused_name(const Outline& outline, const std::string& stem) {
  const std::vector<Path> emitters = outline.elements({"emitter"});
  const auto name_of = [&](const Path& emitter) { return outline.name_of(emitter); };
  std::string name = stem;
  for (int number = 2; std::ranges::count(emitters, name, name_of) > 0; ++number) name = stem + std::to_string(number);
  return name;
}

Action duplicate_action(const Outline& outline, const Path& emitter) {
  const Path list{"emitter"};
  const std::vector<Path> emitters = outline.elements(list);
  const auto index = static_cast<std::size_t>(std::ranges::find(emitters, emitter) - emitters.begin());
  // A default name comes from the emitter's index, so the copy goes after all that have one.
  std::size_t after = index;
  for (std::size_t i = index + 1; i < emitters.size(); ++i) {
    if (outline.root.find(emitters[i] / "name") == nullptr) after = i;
  }
  const std::string original = outline.name_of(emitter);
  const std::string stem = original.substr(0, original.find_last_not_of("0123456789") + 1);
  const std::string name = unused_name(outline, outline.root.find(emitter / "name") != nullptr ? stem : "copy");
  const Path copy = list / (after + 1);
  return {.label = "Duplicate",
          .path = copy,
          .edits = {[=](std::string text) {
            return set(duplicate(std::move(text), list, index, after), copy / "name", toml_string(name));
          }},
          .added = copy,
          .may_affect_other_keys = false};
}

bool is_muted(const Outline& outline, const Path& emitter) {
  const TomlNode* enabled = outline.root.find(emitter / "enabled");
  return enabled != nullptr && enabled->kind == TomlNode::Kind::boolean && enabled->number == 0;
}

Action toggle_mute_action(const Outline& outline, const Path& emitter) {
  const Path key = emitter / "enabled";
  if (!is_muted(outline, emitter)) return set_value_action(key, "false");
  return {.label = "Unmute", .path = key, .edits = {[key](std::string text) { return erase(std::move(text), key); }}};
}

std::string with_solo(const Outline& outline, const std::set<std::string>& names) {
  const std::vector<Path> emitters = outline.elements({"emitter"});
  const auto is_solo = [&](const Path& emitter) { return names.contains(outline.name_of(emitter)); };
  std::string text = outline.source;
  if (std::ranges::none_of(emitters, is_solo)) return text;
  for (const Path& emitter : emitters) {
    const bool runs = std::ranges::any_of(
        emitters, [&](const Path& other) { return is_solo(other) && descends_from(outline, other, emitter); });
    text = set(std::move(text), emitter / "enabled", runs ? "true" : "false");
    if (runs && !is_solo(emitter)) text = set(std::move(text), emitter / "draw", "[]");
  }
  return text;
}

}  // namespace mote::editor
