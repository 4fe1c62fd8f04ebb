#include "viewer/outliner.hpp"

#include <algorithm>

#include "editing/dependencies.hpp"
#include "editing/emitters.hpp"

namespace mote::viewer {
namespace {

constexpr float max_visible_emitters = 6.5F;

bool toggle_button(const char* label, const char* help, bool is_on, ImU32 tint) {
  ImGui::SameLine(0, px(2));
  ImGui::PushStyleColor(ImGuiCol_Button, is_on ? faded(tint, 0.25F) : IM_COL32_BLACK_TRANS);
  ImGui::PushStyleColor(ImGuiCol_Text, is_on ? tint : color::dim);
  ImGui::PushStyleVarX(ImGuiStyleVar_FramePadding, 0);
  const bool pressed = ImGui::Button(label, {ImGui::GetFrameHeight(), 0});
  ImGui::PopStyleVar();
  ImGui::PopStyleColor(2);
  tooltip(help);
  return pressed;
}

/// Whether its particles are in the picture.
bool is_shown(const InspectorContext& context, const Path& emitter) {
  if (!context.state.solo_emitters.empty()) return context.state.solo_emitters.contains(context.name_of(emitter));
  return std::ranges::none_of(context.elements({"emitter"}), [&](const Path& other) {
    return editor::is_muted(context, other) && editor::descends_from(context, emitter, other);
  });
}

/// True if the user asks to rename it.
bool emitter_menu(InspectorContext& context, const Path& emitter, std::size_t index, std::size_t count) {
  if (!ImGui::BeginPopup("menu")) return false;
  const bool renames = ImGui::MenuItem("Rename…");
  menu_item(context, editor::duplicate_action(context, emitter));
  const auto move_item = [&](const char* label, std::size_t to) {
    if (!ImGui::MenuItem(label, nullptr, false, to < count)) return;
    editor::Action action = editor::swap_action({"emitter"}, std::min(index, to));
    action.added = Path{"emitter"} / to;
    context.apply_action(action);
  };
  move_item("Move up", index - 1);
  move_item("Move down", index + 1);
  ImGui::Separator();
  menu_item(context, context.remove_action(emitter));
  ImGui::EndPopup();
  return renames;
}

void emitter_row(InspectorContext& context, const Path& emitter, std::size_t index, std::size_t count) {
  const IdScope scope(std::to_string(index));
  EditorState& state = context.state;
  const std::string name = context.name_of(emitter);
  const bool is_selected = editor::is_within(state.selection, emitter);
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const float height = ImGui::GetFrameHeight();
  const float width = std::max(ImGui::GetContentRegionAvail().x - (3 * (height + px(2))), 1.0F);
  if (ImGui::Selectable("##name", is_selected, ImGuiSelectableFlags_None, {width, height})) state.select(emitter);
  bool renames = ImGui::IsItemHovered() && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left);
  if (ImGui::IsItemClicked(ImGuiMouseButton_Right)) ImGui::OpenPopup("menu");
  if (editor::is_within(state.revealed, emitter)) reveal_item(context, state.revealed);

  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.PushClipRect(corner, {corner.x + width, corner.y + height}, true);
  const ImVec2 at(corner.x + px(8), corner.y + ImGui::GetStyle().FramePadding.y);
  const ImU32 tint = is_selected ? color::accent : color::text;
  list.AddText(at, is_shown(context, emitter) ? tint : faded(tint, 0.35F), name.c_str());
  if (const Path parent = editor::parent_emitter(context, emitter); !parent.empty()) {
    list.AddText({at.x + ImGui::CalcTextSize(name.c_str()).x + px(8), at.y}, faded(color::dim, 0.8F),
                 ("from " + context.name_of(parent)).c_str());
  }
  list.PopClipRect();

  if (toggle_button("S", "Solo: show only this. It is not saved.", state.solo_emitters.contains(name), color::accent))
    state.toggle_solo(name);
  if (toggle_button("M", "Mute: writes enabled = false.", editor::is_muted(context, emitter), color::error))
    context.apply_action(editor::toggle_mute_action(context, emitter));
  ImGui::SameLine(0, px(2));
  if (icon_button(Icon::more, "")) ImGui::OpenPopup("menu");
  ImGui::PushStyleVarY(ImGuiStyleVar_ItemSpacing, px(5));
  renames |= emitter_menu(context, emitter, index, count);
  if (renames) ImGui::OpenPopup("rename");
  if (rename_popup(context, emitter, name) && state.solo_emitters.erase(name) > 0)
    state.solo_emitters.insert(context.typed_name);
  ImGui::PopStyleVar();
}

}  // namespace

void outliner(InspectorContext& context) {
  EditorState& state = context.state;
  const bool is_view = !state.selection.empty() && state.selection[0] == "view";
  if (flat_button("Effect", "Its params, seed and modules.", !is_view && context.emitter_of(state.selection).empty()))
    state.select({});
  ImGui::SameLine(0, px(2));
  if (flat_button("View", "The camera, lights, solids and post-processing.", is_view)) state.select({"view"});
  ImGui::SameLine();
  ImGui::SetCursorPosX(ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x - ImGui::CalcTextSize("+ Emitter").x -
                       px(16));
  if (const std::optional<KeyInfo> key = context.key_at({"emitter"});
      key && flat_button("+ Emitter", "Adds an emitter.", true))
    context.apply_action(editor::add_element_actions(context, {{"emitter"}, *key}).at(0));

  const std::vector<Path> emitters = context.elements({"emitter"});
  const float rows = std::clamp(static_cast<float>(emitters.size()), 1.0F, max_visible_emitters);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {px(8), px(5)});
  ImGui::BeginChild("emitters", {0, (rows * ImGui::GetFrameHeight()) + px(10)}, ImGuiChildFlags_AlwaysUseWindowPadding);
  ImGui::PushStyleVarY(ImGuiStyleVar_ItemSpacing, 0);
  for (std::size_t i = 0; i < emitters.size(); ++i) emitter_row(context, emitters[i], i, emitters.size());
  ImGui::PopStyleVar();
  ImGui::EndChild();
  ImGui::PopStyleVar();
}

}  // namespace mote::viewer
