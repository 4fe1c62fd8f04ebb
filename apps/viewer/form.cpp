#include "viewer/form.hpp"

#include <imgui_stdlib.h>

#include <algorithm>
#include <cmath>

namespace mote::viewer {

void row_label(std::string_view label, std::string_view help, bool is_default) {
  const float column = ImGui::GetWindowPos().x + px(112);
  const ImVec2 start = ImGui::GetCursorScreenPos();
  ImGui::AlignTextToFramePadding();
  ImGui::PushClipRect(start, {column - px(4), start.y + ImGui::GetFrameHeight()}, true);
  // A long name is set smaller, down to what can still be read.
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
