#include "viewer/inspector_context.hpp"

#include <imgui_internal.h>
#include <imgui_stdlib.h>

#include <algorithm>
#include <cmath>

#include "editing/renames.hpp"

namespace mote::viewer {

void row_label(std::string_view label, std::string_view help, bool is_default) {
  const float column = ImGui::GetWindowPos().x + px(112);
  const ImVec2 start = ImGui::GetCursorScreenPos();
  ImGui::AlignTextToFramePadding();
  ImGui::PushClipRect(start, {column - px(4), start.y + ImGui::GetFrameHeight()}, true);
  // A long label gets a smaller font, down to a legible minimum.
  const float fit = (column - px(4) - start.x) / ImGui::CalcTextSize(std::string(label).c_str()).x;
  ImGui::PushFont(nullptr, std::floor(ImGui::GetStyle().FontSizeBase * std::clamp(fit, 0.8F, 1.0F)));
  text(label, is_default ? color::dim : color::text);
  ImGui::PopFont();
  ImGui::PopClipRect();
  if (ImGui::GetMousePos().x < column) tooltip(std::string(label) + (help.empty() ? "" : ": ") + std::string(help));
  ImGui::SameLine();
  ImGui::SetCursorScreenPos({column, start.y});
}

bool heading(const KeyInfo& key) {
  ImGui::Dummy({0, px(2)});
  std::string title = key.name;
  std::ranges::transform(title, title.begin(), [](unsigned char c) { return static_cast<char>(std::toupper(c)); });
  ImGui::AlignTextToFramePadding();
  ImGui::PushFont(nullptr, 12);
  text(title, color::dim);
  ImGui::PopFont();
  tooltip(key.help);
  ImGui::SameLine();
  ImGui::SetCursorPosX(ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x - ImGui::CalcTextSize("+ Add").x -
                       px(12));
  return flat_button("+ Add", key.help, true);
}

void reveal_item(const InspectorContext& context, const Path& path) {
  if (context.state.revealed != path) return;
  // Of an item that is taller than the panel, the top is shown.
  const ImVec2 corner = ImGui::GetItemRectMin();
  const float height = std::min(ImGui::GetItemRectSize().y, 0.4F * ImGui::GetIO().DisplaySize.y);
  ImGui::ScrollToRect(ImGui::GetCurrentWindow(), {corner, {corner.x + 1, corner.y + height}},
                      ImGuiScrollFlags_KeepVisibleEdgeY);
}

void accept_drops(InspectorContext& context, const editor::Field& field, Rect area) {
  if (field.key.file == KeyInfo::File::none) return;
  ImRect visible(area.corner, {area.corner.x + area.size.x, area.corner.y + area.size.y});
  visible.ClipWithFull(ImGui::GetCurrentWindow()->ClipRect);
  context.drop_targets.push_back({{visible.Min, visible.GetSize()}, field});
}

bool rename_popup(InspectorContext& context, const Path& path, const std::string& name) {
  if (!ImGui::BeginPopup("rename")) return false;
  if (ImGui::IsWindowAppearing()) context.typed_name = name;
  if (!ImGui::IsAnyItemActive() && !ImGui::IsAnyMouseDown()) ImGui::SetKeyboardFocusHere();
  ImGui::SetNextItemWidth(px(210));
  const bool entered = ImGui::InputText("##name", &context.typed_name,
                                        ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
  const editor::Action action = editor::rename_action(context, path, context.typed_name);
  if (!action.is_enabled()) text(action.help, color::error);
  const bool renames = (default_button("Rename") || entered) && action.is_enabled();
  if (renames) {
    context.apply_action(action);
    ImGui::CloseCurrentPopup();
  }
  ImGui::EndPopup();
  return renames;
}

void menu_item(InspectorContext& context, const editor::Action& action) {
  const std::string label = action.label + (action.files.empty() ? "" : "…");
  if (ImGui::MenuItem(label.c_str(), nullptr, action.is_current, action.is_enabled()) && !action.is_current)
    context.apply_action(action);
  tooltip(action.help);
}

void combo(InspectorContext& context, const char* id, const std::string& shown,
           const std::function<std::vector<editor::Action>()>& actions) {
  ImGui::SetNextItemWidth(control_width());
  if (!ImGui::BeginCombo(id, shown.c_str(), ImGuiComboFlags_NoArrowButton)) return;
  for (const editor::Action& action : actions()) {
    const ImGuiSelectableFlags flags = action.is_enabled() ? ImGuiSelectableFlags_None : ImGuiSelectableFlags_Disabled;
    if (ImGui::Selectable(action.label.c_str(), action.is_current, flags)) context.apply_action(action);
    tooltip(action.help);
  }
  ImGui::EndCombo();
}

std::vector<std::string> split_names(const std::string& text) {
  std::vector<std::string> names;
  for (std::size_t at = text.find_first_not_of(", \n"); at != std::string::npos;) {
    const std::size_t end = std::min(text.find_first_of(",\n", at), text.size());
    names.push_back(text.substr(at, text.find_last_not_of(' ', end - 1) + 1 - at));
    at = text.find_first_not_of(", \n", end);
  }
  return names;
}

float control_width() { return ImGui::GetContentRegionAvail().x - ImGui::GetFrameHeight() + px(4); }

std::optional<std::string> text_field(const char* id, const std::string& current, float width, ImFont* font,
                                      std::function<void(ImGuiInputTextCallbackData&)> on_edit) {
  std::string typed = current;
  const ImGuiInputTextFlags events =
      on_edit ? ImGuiInputTextFlags_CallbackAlways | ImGuiInputTextFlags_CallbackCompletion : 0;
  const ImGuiInputTextCallback callback = [](ImGuiInputTextCallbackData* data) {
    (*static_cast<decltype(on_edit)*>(data->UserData))(*data);
    return 0;
  };
  const ImVec2 padding = ImGui::GetStyle().FramePadding;
  ImGui::PushFont(font, 0);
  if (ImGui::CalcTextSize(current.c_str()).x + (2 * padding.x) <= width) {
    ImGui::SetNextItemWidth(width);
    ImGui::InputText(id, &typed, on_edit ? events | ImGuiInputTextFlags_CallbackHistory : 0, callback, &on_edit);
  } else {
    const float wrap = width - (2 * padding.x) - ImGui::GetStyle().ScrollbarSize;
    const float height =
        std::min(ImGui::CalcTextSize(current.c_str(), nullptr, false, wrap).y, px(120)) + (2 * padding.y);
    ImGui::InputTextMultiline(id, &typed, {width, height},
                              events | ImGuiInputTextFlags_WordWrap | ImGuiInputTextFlags_CtrlEnterForNewLine, callback,
                              &on_edit);
  }
  const bool finished = ImGui::IsItemDeactivatedAfterEdit();
  ImGui::PopFont();
  return finished && typed != current ? std::optional(typed) : std::nullopt;
}

}  // namespace mote::viewer
