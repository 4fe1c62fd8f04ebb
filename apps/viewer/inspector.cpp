#include "viewer/inspector.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "viewer/constants.hpp"
#include "viewer/named_rows.hpp"
#include "viewer/value_rows.hpp"

namespace mote::viewer {
namespace {

using Kind = KeyInfo::Kind;

void table_rows(Form& form, const Path& path);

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

void add_menu(Form& form, const Path& list, const KeyInfo& key, bool pressed) {
  const bool has_menu = form.family(key.family).size() > 1;
  if (pressed && !has_menu) form.accept(editor::element_offers(form, {list, key}).at(0));
  if (pressed && has_menu) ImGui::OpenPopup("add");
  if (!ImGui::BeginPopup("add")) return;
  for (const editor::Offer& offer : editor::element_offers(form, {list, key})) menu_item(form, offer);
  ImGui::EndPopup();
}

void remove_button(Form& form, const Path& path) {
  const editor::Offer offer = editor::removal_offer(form, path, form.check);
  ImGui::SameLine(0, 0);
  if (icon_button(Icon::close, offer.is_available() ? offer.label : offer.help, offer.is_available()))
    form.accept(offer);
}

void move_buttons(Form& form, const Path& list, std::size_t index, std::size_t count) {
  ImGui::SameLine(0, 0);
  if (icon_button(Icon::up, "Move up", index > 0)) form.accept(editor::swap_offer(list, index - 1));
  ImGui::SameLine(0, 0);
  if (icon_button(Icon::down, "Move down", index + 1 < count)) form.accept(editor::swap_offer(list, index));
}

/// One table of a list, at `path`: its title, its buttons and its keys.
void element(Form& form, const Path& list, const Path& path, const KeyInfo& key, std::size_t index, std::size_t count) {
  const TableInfo* table = form.table_at(path);
  const bool is_emitter = key.family == "emitter";
  std::string title = table != nullptr && !table->type.empty() ? table->type : key.family;
  if (const Item* type = form.root.find(path / "type")) title = type->text;
  if (is_emitter) title = form.name_of(path);

  const Scope scope(std::to_string(index));
  if (!is_emitter) {
    ImGui::BeginChild("card", {}, ImGuiChildFlags_AutoResizeY | ImGuiChildFlags_AlwaysUseWindowPadding,
                      ImGuiWindowFlags_NoScrollWithMouse);
  }
  const bool open = fold(form, title, table != nullptr ? table->help : "", count > 1 ? 3 : 1,
                         is_emitter ? color::accent : color::text);
  if (count > 1) move_buttons(form, list, index, count);
  remove_button(form, path);
  if (open) table_rows(form, path);
  if (!is_emitter) ImGui::EndChild();
}

void list_rows(Form& form, const Path& path, const KeyInfo& key) {
  const Scope scope(key.name);
  add_menu(form, path, key, heading(key));
  const std::vector<Path> elements = form.elements(path);
  for (std::size_t i = 0; i < elements.size(); ++i) element(form, path, elements[i], key, i, elements.size());
}

/// Writes down where the user has moved the camera to.
void offer_framing(Form& form, const Path& path) {
  const Camera& camera = form.playback.camera();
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
  if (form.family(key.family).size() > 1) {
    const TableInfo* table = form.table_at(path);
    row_label(key.name, key.help, form.root.find(path) == nullptr);
    combo(form, "##type", table != nullptr ? table->type : "", [&] { return editor::type_offers(form, {path, key}); });
    ImGui::Indent(px(10));
    table_rows(form, path);
    if (key.family == "camera") offer_framing(form, path);
    ImGui::Unindent(px(10));
    return;
  }
  ImGui::Separator();
  const bool open = fold(form, key.name, key.help, editor::is_section(key) ? 0 : 1, color::accent);
  if (!editor::is_section(key)) remove_button(form, path);
  if (open) table_rows(form, path);
  ImGui::Separator();
}

/// A line of small links, each of which adds its key.
void offer_extras(Form& form, const std::vector<editor::Offer>& offers) {
  const float right = ImGui::GetCursorScreenPos().x + ImGui::GetContentRegionAvail().x;
  ImGui::PushFont(nullptr, 13);
  ImGui::PushStyleColor(ImGuiCol_Button, IM_COL32_BLACK_TRANS);
  ImGui::PushStyleVarX(ImGuiStyleVar_FramePadding, px(2));
  for (const editor::Offer& offer : offers) {
    const std::string label = "+ " + offer.label;
    if (&offer != offers.data() && ImGui::GetItemRectMax().x + ImGui::CalcTextSize(label.c_str()).x + px(12) < right)
      ImGui::SameLine();
    ImGui::PushStyleColor(ImGuiCol_Text, color::dim);
    if (ImGui::SmallButton(label.c_str())) form.accept(offer);
    ImGui::PopStyleColor();
    tooltip(offer.help);
  }
  ImGui::PopStyleVar();
  ImGui::PopStyleColor();
  ImGui::PopFont();
}

void table_rows(Form& form, const Path& path) {
  std::vector<editor::Offer> extras;
  const std::vector<KeyInfo> keys = form.keys_of(path);
  for (const KeyInfo& key : keys) {
    const Path at = path / key.name;
    if (editor::is_extra(key) && form.root.find(at) == nullptr) {
      if (editor::Offer offer = editor::key_offer(form, {at, key}); offer.is_available())
        extras.push_back(std::move(offer));
    } else if (key.kind == Kind::tables) {
      list_rows(form, at, key);
    } else if (key.kind == Kind::table) {
      nested_rows(form, at, key);
    } else if (key.kind == Kind::params || key.kind == Kind::attributes) {
      named_rows(form, at, key);
    } else {
      value_row(form, at, key);
    }
    const bool ends_values = !editor::is_section(key) && (&key == &keys.back() || editor::is_section(*(&key + 1)));
    if (ends_values && !extras.empty()) offer_extras(form, std::exchange(extras, {}));
  }
}

}  // namespace

void inspector(Form& form) {
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {px(10), px(6)});
  table_rows(form, {});
  ImGui::PopStyleVar();
}

}  // namespace mote::viewer
