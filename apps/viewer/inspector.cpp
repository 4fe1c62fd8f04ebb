#include "viewer/inspector.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "viewer/constants.hpp"
#include "viewer/named_rows.hpp"
#include "viewer/value_rows.hpp"

namespace mote::viewer {
namespace {

using Kind = KeyInfo::Kind;

void table_rows(Form& form, const Path& path, const TableInfo& table);

std::vector<const TableInfo*> family_of(const Schema& schema, const std::string& family) {
  std::vector<const TableInfo*> tables;
  for (const TableInfo& table : schema) {
    if (table.family == family) tables.push_back(&table);
  }
  return tables;
}

/// Null for a type that is not known.
const TableInfo* describe(const Form& form, const Path& path, const std::string& family) {
  const Item* type = form.root.find(path / "type");
  const auto found = std::ranges::find_if(form.schema, [&](const TableInfo& table) {
    return table.family == family && (type != nullptr ? table.type == type->text : table.is_default);
  });
  return found == form.schema.end() ? nullptr : &*found;
}

/// Keys that are always shown, under a heading of their own.
bool is_section(const KeyInfo& key) { return key.kind >= Kind::table && key.fallback.empty(); }

/// Keys that would only be clutter until the user asks for them.
bool is_extra(const KeyInfo& key) {
  if (is_section(key) || key.required) return false;
  constexpr std::array<std::string_view, 5> seldom{"when", "warm_up", "delay", "loop", "lit"};
  return !key.has_default || std::ranges::count(seldom, key.name) > 0 || key.choices.size() == 1 || key.min == key.max;
}

/// A title that folds what follows it, with `buttons` square buttons' room on its right. True while it is open.
bool fold(const Form& form, const std::string& title, std::string_view help, int buttons, ImU32 tint) {
  bool& open = *ImGui::GetStateStorage()->GetBoolRef(ImGui::GetID("open"), true);
  const float side = ImGui::GetFrameHeight();
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const float width = std::max(ImGui::GetContentRegionAvail().x + px(4) - (static_cast<float>(buttons) * side), 1.0F);
  if (ImGui::InvisibleButton("fold", {width, side})) open = !open;
  tooltip(help);
  draw_icon(open ? Icon::open : Icon::folded, {corner.x - px(6), corner.y}, side, color::dim);
  const ImVec4 clip(corner.x, corner.y, corner.x + width, corner.y + side);
  ImGui::GetWindowDrawList()->AddText(form.fonts.strong, ImGui::GetFontSize(),
                                      {corner.x + px(16), corner.y + ImGui::GetStyle().FramePadding.y}, tint,
                                      title.c_str(), nullptr, 0, &clip);
  return open;
}

void add_table(Form& form, const Path& list, const TableInfo& table) {
  editor::Entries entries;
  if (!table.type.empty()) entries.emplace_back("type", editor::toml_string(table.type));
  for (const KeyInfo& key : table.keys) {
    if (key.required) entries.emplace_back(key.name, key.fallback);
  }
  // As they come, these would show nothing, and kill everything.
  if (table.family == "emitter") entries = {{"rate", "1000"}, {"spawn", R"([{ type = "radial_velocity" }])"}};
  if (table.type == "kill") entries.emplace_back("when", R"("p.age > 0.5")");
  // An emitter without a `draw` has one all the same, which must not be replaced.
  const bool has_implicit = table.family == "draw" && form.root.find(list) == nullptr;
  form.change = [list, entries, has_implicit](std::string text) {
    return editor::append(
        has_implicit ? editor::append(std::move(text), list, {{"type", R"("billboard")"}}) : std::move(text), list,
        entries);
  };
}

void add_menu(Form& form, const Path& list, const KeyInfo& key, bool pressed) {
  const std::vector<const TableInfo*> tables = family_of(form.schema, key.family);
  if (pressed && tables.size() == 1) add_table(form, list, *tables[0]);
  if (pressed && tables.size() > 1) ImGui::OpenPopup("add");
  if (!ImGui::BeginPopup("add")) return;
  for (const TableInfo* table : tables) {
    if (ImGui::MenuItem(table->type.c_str())) add_table(form, list, *table);
    tooltip(table->help);
  }
  ImGui::EndPopup();
}

/// Move and remove, at the end of a title's line.
void element_buttons(Form& form, const Path& list, const Path& path, const KeyInfo& key, std::size_t index,
                     std::size_t count) {
  const auto move_button = [&](Icon icon, const char* tip, bool enabled, std::size_t first) {
    ImGui::SameLine(0, 0);
    if (icon_button(icon, tip, enabled))
      form.change = [list, first](std::string text) { return editor::swap_with_next(std::move(text), list, first); };
  };
  if (count > 1) {
    move_button(Icon::up, "Move up", index > 0, index - 1);
    move_button(Icon::down, "Move down", index + 1 < count, index);
  }
  ImGui::SameLine(0, 0);
  if (!icon_button(Icon::close, "Remove", key.family != "emitter" || count > 1)) return;
  if (key.family == "draw" && count == 1) {
    form.set(list, "[]");
  } else {
    form.erase(count == 1 ? list : path);
  }
}

/// One table of a list, at `path`: its title, its buttons and its keys.
void element(Form& form, const Path& list, const Path& path, const KeyInfo& key, std::size_t index, std::size_t count) {
  const TableInfo* table = describe(form, path, key.family);
  const bool is_emitter = key.family == "emitter";
  std::string title = is_emitter ? fmt::format("emitter{}", index) : key.family;
  if (table != nullptr && !table->type.empty()) title = table->type;
  if (const Item* name = form.root.find(path / (is_emitter ? "name" : "type"))) title = name->text;

  const Scope scope(std::to_string(index));
  if (!is_emitter) {
    ImGui::BeginChild("card", {}, ImGuiChildFlags_AutoResizeY | ImGuiChildFlags_AlwaysUseWindowPadding,
                      ImGuiWindowFlags_NoScrollWithMouse);
  }
  const bool open = fold(form, title, table != nullptr ? table->help : "", count > 1 ? 3 : 1,
                         is_emitter ? color::accent : color::text);
  element_buttons(form, list, path, key, index, count);
  if (open && table != nullptr) table_rows(form, path, *table);
  if (!is_emitter) ImGui::EndChild();
}

void list_rows(Form& form, const Path& path, const KeyInfo& key) {
  const Scope scope(key.name);
  add_menu(form, path, key, heading(key));
  const Item* list = form.root.find(path);
  if (list != nullptr && list->kind == Item::Kind::list) {
    for (std::size_t i = 0; i < list->children.size(); ++i)
      element(form, path, path / i, key, i, list->children.size());
  } else if (list != nullptr || key.family == "draw") {
    element(form, path, path, key, 0, 1);
  }
}

/// Changing a table's type drops the keys that the new type does not have.
void type_row(Form& form, const Path& path, const KeyInfo& key, const TableInfo* current) {
  row_label(key.name, key.help, form.root.find(path) == nullptr);
  ImGui::SetNextItemWidth(control_width());
  if (!ImGui::BeginCombo("##type", current != nullptr ? current->type.c_str() : "", ImGuiComboFlags_NoArrowButton))
    return;
  for (const TableInfo* table : family_of(form.schema, key.family)) {
    if (!ImGui::Selectable(table->type.c_str(), table == current)) continue;
    std::vector<std::string> stale;
    for (const KeyInfo& old : current != nullptr ? current->keys : std::vector<KeyInfo>()) {
      if (std::ranges::count(table->keys, old.name, &KeyInfo::name) == 0) stale.push_back(old.name);
    }
    editor::Entries fresh{{"type", editor::toml_string(table->type)}};
    for (const KeyInfo& needed : table->keys) {
      if (needed.required && form.root.find(path / needed.name) == nullptr)
        fresh.emplace_back(needed.name, needed.fallback);
    }
    form.change = [path, stale, fresh](std::string text) {
      for (const auto& [name, value] : fresh) text = editor::set(std::move(text), path / name, value);
      for (const std::string& name : stale) text = editor::erase(std::move(text), path / name);
      return text;
    };
  }
  ImGui::EndCombo();
}

/// Writes down where the user has moved the camera to.
void offer_framing(Form& form, const Path& path) {
  const Camera& camera = form.playback.camera;
  const EffectInfo* effect = form.playback.info();
  if (effect == nullptr || camera == effect->scene.camera || camera.type == Camera::Type::pixels) return;
  if (!flat_button("Keep the present view", "Writes the camera to the file as you have moved it.", true)) return;
  const auto toml = [](const Vec3& v) {
    return fmt::format("[{}, {}, {}]", rounded(v[0]), rounded(v[1]), rounded(v[2]));
  };
  editor::Entries entries{{"eye", toml(camera.eye)}, {"target", toml(camera.target)}};
  if (camera.type == Camera::Type::orthographic)
    entries.emplace_back("height", editor::toml_number(rounded(camera.height)));
  form.change = [path, entries](std::string text) {
    for (const auto& [name, value] : entries) text = editor::set(std::move(text), path / name, value);
    return text;
  };
}

void nested_rows(Form& form, const Path& path, const KeyInfo& key) {
  const Scope scope(key.name);
  const TableInfo* table = describe(form, path, key.family);
  if (family_of(form.schema, key.family).size() > 1) {
    type_row(form, path, key, table);
    ImGui::Indent(px(10));
    if (table != nullptr) table_rows(form, path, *table);
    if (key.family == "camera") offer_framing(form, path);
    ImGui::Unindent(px(10));
    return;
  }
  ImGui::Separator();
  const bool open = fold(form, key.name, key.help, is_section(key) ? 0 : 1, color::accent);
  if (!is_section(key)) {
    ImGui::SameLine(0, 0);
    if (icon_button(Icon::close, "Remove")) form.erase(path);
  }
  if (open && table != nullptr) table_rows(form, path, *table);
  ImGui::Separator();
}

std::vector<KeyInfo> keys_of(const Form& form, const Path& path, const TableInfo& table) {
  std::vector<KeyInfo> keys = table.keys;
  if (!table.takes_attributes || form.root.child("emitter") == nullptr) return keys;
  const Item* attributes = form.root.find(form.emitter_of(path) / "attributes");
  for (const Item& entry : attributes != nullptr ? std::span(attributes->children) : std::span<const Item>()) {
    keys.push_back(users_key(entry));
    keys.back().fallback = editor::toml_string("p." + entry.key);
  }
  return keys;
}

/// A line of small links, each of which adds its key.
void offer_extras(Form& form, const Path& path, const std::vector<KeyInfo>& keys) {
  const float right = ImGui::GetCursorScreenPos().x + ImGui::GetContentRegionAvail().x;
  ImGui::PushFont(nullptr, 13);
  ImGui::PushStyleColor(ImGuiCol_Button, IM_COL32_BLACK_TRANS);
  ImGui::PushStyleVarX(ImGuiStyleVar_FramePadding, px(2));
  for (const KeyInfo& key : keys) {
    const std::string label = "+ " + key.name;
    if (&key != keys.data() && ImGui::GetItemRectMax().x + ImGui::CalcTextSize(label.c_str()).x + px(12) < right)
      ImGui::SameLine();
    ImGui::PushStyleColor(ImGuiCol_Text, color::dim);
    if (ImGui::SmallButton(label.c_str()))
      form.set(path / key.name, key.name == "when" ? R"("p.age >= 0")" : key.fallback);
    ImGui::PopStyleColor();
    tooltip(key.help);
  }
  ImGui::PopStyleVar();
  ImGui::PopStyleColor();
  ImGui::PopFont();
}

void table_rows(Form& form, const Path& path, const TableInfo& table) {
  std::vector<KeyInfo> extras;
  const std::vector<KeyInfo> keys = keys_of(form, path, table);
  for (const KeyInfo& key : keys) {
    const Path at = path / key.name;
    if (is_extra(key) && form.root.find(at) == nullptr) {
      if (key.choices.size() != 1 && key.min != key.max) extras.push_back(key);
    } else if (key.kind == Kind::tables) {
      list_rows(form, at, key);
    } else if (key.kind == Kind::table) {
      nested_rows(form, at, key);
    } else if (key.kind == Kind::params || key.kind == Kind::attributes) {
      named_rows(form, at, key);
    } else {
      value_row(form, at, key);
    }
    const bool ends_values = !is_section(key) && (&key == &keys.back() || is_section(*(&key + 1)));
    if (ends_values && !extras.empty()) offer_extras(form, path, std::exchange(extras, {}));
  }
}

}  // namespace

void inspector(Form& form) {
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {px(10), px(6)});
  table_rows(form, {}, form.schema.front());
  ImGui::PopStyleVar();
}

}  // namespace mote::viewer
