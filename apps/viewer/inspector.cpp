#include "viewer/inspector.hpp"

#include <fmt/ranges.h>
#include <imgui_stdlib.h>

#include <algorithm>

#include "editing/completion.hpp"
#include "viewer/user_key_rows.hpp"
#include "viewer/value_controls.hpp"
#include "viewer/value_rows.hpp"

namespace mote::viewer {
namespace {

using Kind = KeyInfo::Kind;

constexpr std::size_t min_searched_items = 8;

void table_rows(InspectorContext& context, const Path& path);

/// A collapsible header, with space for `buttons` square buttons on its right. True while it is expanded.
bool collapsing_header(const InspectorContext& context, const Path& path, const std::string& title,
                       std::string_view help, int buttons, ImU32 tint) {
  bool& open = *ImGui::GetStateStorage()->GetBoolRef(ImGui::GetID("open"), true);
  open |= editor::is_within(context.state.revealed, path);
  const float side = ImGui::GetFrameHeight();
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const float width = std::max(ImGui::GetContentRegionAvail().x + px(4) - (static_cast<float>(buttons) * side), 1.0F);
  if (ImGui::InvisibleButton("fold", {width, side})) open = !open;
  tooltip(help);
  draw_icon(open ? Icon::open : Icon::collapsed, {corner.x - px(6), corner.y}, side, color::dim);
  const ImVec4 clip(corner.x, corner.y, corner.x + width, corner.y + side);
  ImGui::GetWindowDrawList()->AddText(context.fonts.strong, ImGui::GetFontSize(),
                                      {corner.x + px(16), corner.y + ImGui::GetStyle().FramePadding.y}, tint,
                                      title.c_str(), nullptr, 0, &clip);
  return open;
}

/// A text field that leaves only the actions that match it. Enter takes the first.
void search_menu(InspectorContext& context, std::vector<editor::Action>& actions) {
  if (ImGui::IsWindowAppearing()) {
    context.typed_name.clear();
    ImGui::SetKeyboardFocusHere();
  }
  ImGui::SetNextItemWidth(px(130));
  const bool entered =
      ImGui::InputTextWithHint("##search", "Search", &context.typed_name, ImGuiInputTextFlags_EnterReturnsTrue);
  std::vector<editor::Suggestion> labels(actions.size());
  std::ranges::transform(actions, labels.begin(),
                         [](const editor::Action& each) { return editor::Suggestion{each.label}; });
  std::vector<editor::Action> matches;
  for (const editor::Suggestion& match : editor::best_matches(labels, context.typed_name))
    matches.push_back(*std::ranges::find(actions, match.label, &editor::Action::label));
  actions = std::move(matches);
  if (!entered || actions.empty() || !actions[0].is_enabled()) return;
  context.apply_action(actions[0]);
  ImGui::CloseCurrentPopup();
}

void add_menu(InspectorContext& context, const Path& list, const KeyInfo& key, bool pressed) {
  const bool has_menu = context.family(key.family).size() > 1;
  if (pressed && !has_menu) context.apply_action(editor::add_element_actions(context, {list, key}).at(0));
  if (pressed && has_menu) ImGui::OpenPopup("add");
  if (!ImGui::BeginPopup("add")) return;
  std::vector<editor::Action> actions = editor::add_element_actions(context, {list, key});
  if (actions.size() > min_searched_items) search_menu(context, actions);
  for (const editor::Action& action : actions) menu_item(context, action);
  ImGui::EndPopup();
}

void remove_button(InspectorContext& context, const Path& path) {
  const editor::Action action = context.remove_action(path);
  ImGui::SameLine(0, 0);
  if (icon_button(Icon::close, action.is_enabled() ? action.label : action.help, action.is_enabled()))
    context.apply_action(action);
}

void move_buttons(InspectorContext& context, const Path& list, std::size_t index, std::size_t count) {
  ImGui::SameLine(0, 0);
  if (icon_button(Icon::up, "Move up", index > 0)) context.apply_action(editor::swap_action(list, index - 1));
  ImGui::SameLine(0, 0);
  if (icon_button(Icon::down, "Move down", index + 1 < count)) context.apply_action(editor::swap_action(list, index));
}

/// One table of a list, at `path`: its title, its buttons and its keys.
void element(InspectorContext& context, const Path& list, const Path& path, const KeyInfo& key, std::size_t index,
             std::size_t count) {
  const TableInfo* table = context.table_at(path);
  std::string title = table != nullptr && !table->type.empty() ? table->type : key.family;
  if (const TomlNode* type = context.root.find(path / "type")) title = type->text;

  const IdScope scope(std::to_string(index));
  ImGui::BeginChild("card", {}, ImGuiChildFlags_AutoResizeY | ImGuiChildFlags_AlwaysUseWindowPadding,
                    ImGuiWindowFlags_NoScrollWithMouse);
  if (ImGui::IsWindowHovered() && ImGui::IsMouseClicked(ImGuiMouseButton_Left)) context.state.selection = path;
  const bool is_selected = context.state.selection == path;
  const bool open = collapsing_header(context, path, title, table != nullptr ? table->help : "", count > 1 ? 3 : 1,
                                      is_selected ? color::accent : color::text);
  if (count > 1) move_buttons(context, list, index, count);
  remove_button(context, path);
  if (open) table_rows(context, path);
  ImGui::EndChild();
  reveal_item(context, path);
}

void list_rows(InspectorContext& context, const Path& path, const KeyInfo& key) {
  const IdScope scope(key.name);
  add_menu(context, path, key, heading(key));
  const std::vector<Path> elements = context.elements(path);
  for (std::size_t i = 0; i < elements.size(); ++i) element(context, path, elements[i], key, i, elements.size());
}

void nested_rows(InspectorContext& context, const Path& path, const KeyInfo& key) {
  const IdScope scope(key.name);
  if (context.family(key.family).size() > 1) {
    const TableInfo* table = context.table_at(path);
    row_label(key.name, key.help, context.root.find(path) == nullptr);
    combo(context, "##type", table != nullptr ? table->type : "",
          [&] { return editor::type_actions(context, {path, key}); });
    ImGui::Indent(px(10));
    table_rows(context, path);
    if (key.family == "camera") keep_view_button(context);
    ImGui::Unindent(px(10));
    return;
  }
  ImGui::Separator();
  const bool open =
      collapsing_header(context, path, key.name, key.help, editor::is_section(key) ? 0 : 1, color::accent);
  reveal_item(context, path);
  if (!editor::is_section(key)) remove_button(context, path);
  if (open) table_rows(context, path);
  ImGui::Separator();
}

/// A line of small links, each of which adds its key.
void add_key_links(InspectorContext& context, const std::vector<std::pair<KeyInfo, editor::Action>>& links) {
  const float right = ImGui::GetCursorScreenPos().x + ImGui::GetContentRegionAvail().x;
  ImGui::PushFont(nullptr, 13);
  ImGui::PushStyleColor(ImGuiCol_Button, IM_COL32_BLACK_TRANS);
  ImGui::PushStyleVarX(ImGuiStyleVar_FramePadding, px(2));
  for (const auto& [key, action] : links) {
    const std::string label = "+ " + action.label;
    if (&key != &links.front().first &&
        ImGui::GetItemRectMax().x + ImGui::CalcTextSize(label.c_str()).x + px(12) < right)
      ImGui::SameLine();
    ImGui::PushStyleColor(ImGuiCol_Text, color::dim);
    const bool pressed = ImGui::SmallButton(label.c_str());
    if (pressed && key.file != KeyInfo::File::none) context.state.browse_for({action.path, key});
    if (pressed && key.file == KeyInfo::File::none) context.apply_action(action);
    accept_drops(context, {action.path, key}, {ImGui::GetItemRectMin(), ImGui::GetItemRectSize()});
    ImGui::PopStyleColor();
    tooltip(action.help);
  }
  ImGui::PopStyleVar();
  ImGui::PopStyleColor();
  ImGui::PopFont();
}

void table_rows(InspectorContext& context, const Path& path) {
  std::vector<std::pair<KeyInfo, editor::Action>> hidden_keys;
  std::vector<KeyInfo> keys = context.keys_of(path);
  // The outliner has these.
  std::erase_if(keys, [](const KeyInfo& key) {
    return key.family == "emitter" || key.family == "view" || (key.name == "enabled" && key.constant);
  });
  // Otherwise a draw's later keys would seem to be its material's.
  std::ranges::stable_partition(keys, [](const KeyInfo& key) { return key.family != "material"; });
  for (const KeyInfo& key : keys) {
    const Path at = path / key.name;
    if (editor::is_hidden_by_default(key) && context.root.find(at) == nullptr) {
      if (editor::Action action = editor::add_key_action(context, {at, key}); action.is_enabled())
        hidden_keys.emplace_back(key, std::move(action));
    } else if (key.kind == Kind::tables) {
      list_rows(context, at, key);
    } else if (key.kind == Kind::table) {
      nested_rows(context, at, key);
    } else if (key.kind == Kind::params || key.kind == Kind::attributes) {
      user_key_rows(context, at, key);
      if (key.kind == Kind::params) ImGui::Separator();
    } else {
      value_row(context, at, key);
    }
    const bool ends_values = !editor::is_section(key) && (&key == &keys.back() || editor::is_section(*(&key + 1)));
    if (ends_values && !hidden_keys.empty()) add_key_links(context, std::exchange(hidden_keys, {}));
  }
}

}  // namespace

void keep_view_button(InspectorContext& context) {
  const char* help = "Writes the camera to the file as you have moved it. A curve gets a point at this time.";
  if (context.state.is_camera_moved() && flat_button("Keep the present view", help, true))
    context.change = context.state.keep_view_edit();
}

void inspector(InspectorContext& context) {
  const Path& selection = context.state.selection;
  const Path section = !selection.empty() && selection[0] == "view" ? Path{"view"} : context.emitter_of(selection);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {px(12), px(6)});
  // Each section has a scroll position of its own.
  ImGui::BeginChild(fmt::format("section {}", fmt::join(section, " ")).c_str(), {},
                    ImGuiChildFlags_AlwaysUseWindowPadding,
                    ImGuiWindowFlags_AlwaysVerticalScrollbar | ImGuiWindowFlags_NoBackground);
  if (!section.empty() && context.state.revealed == section) ImGui::SetScrollY(0);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {px(10), px(6)});
  table_rows(context, section);
  ImGui::PopStyleVar();
  ImGui::EndChild();
  ImGui::PopStyleVar();
}

}  // namespace mote::viewer
