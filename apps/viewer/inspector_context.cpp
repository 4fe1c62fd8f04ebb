#include "viewer/inspector_context.hpp"

#include <imgui_stdlib.h>

#include <algorithm>
#include <cmath>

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

void menu_item(InspectorContext& context, const editor::Action& action) {
  if (action.files.empty()) {
    if (ImGui::MenuItem(action.label.c_str(), nullptr, action.is_current, action.is_enabled()) && !action.is_current)
      context.apply_action(action);
  } else if (ImGui::BeginMenu(action.label.c_str(), action.is_enabled())) {
    if (ImGui::IsWindowAppearing()) context.typed_name.clear();
    for (const editor::Field& file : action.files) text(file.key.name + ": " + file.key.help, color::dim);
    ImGui::SetNextItemWidth(px(260));
    const char* hint = action.files.size() == 1 ? "Its name, and then Enter" : "Their names, with commas between";
    if (ImGui::InputTextWithHint("##files", hint, &context.typed_name, ImGuiInputTextFlags_EnterReturnsTrue)) {
      context.apply_action(action, split_names(context.typed_name));
      ImGui::CloseCurrentPopup();
    }
    ImGui::EndMenu();
    return;
  }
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

std::optional<std::string> text_field(const char* id, const std::string& current, ImFont* font) {
  std::string typed = current;
  const float width = control_width();
  const ImVec2 padding = ImGui::GetStyle().FramePadding;
  ImGui::PushFont(font, 0);
  if (ImGui::CalcTextSize(current.c_str()).x + (2 * padding.x) <= width) {
    ImGui::SetNextItemWidth(width);
    ImGui::InputText(id, &typed);
  } else {
    const float wrap = width - (2 * padding.x) - ImGui::GetStyle().ScrollbarSize;
    const float height =
        std::min(ImGui::CalcTextSize(current.c_str(), nullptr, false, wrap).y, px(120)) + (2 * padding.y);
    ImGui::InputTextMultiline(id, &typed, {width, height},
                              ImGuiInputTextFlags_WordWrap | ImGuiInputTextFlags_CtrlEnterForNewLine);
  }
  const bool finished = ImGui::IsItemDeactivatedAfterEdit();
  ImGui::PopFont();
  return finished && typed != current ? std::optional(typed) : std::nullopt;
}

}  // namespace mote::viewer
