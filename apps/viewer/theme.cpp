#include "viewer/theme.hpp"

#include <algorithm>
#include <array>
#include <numbers>

#include "viewer/resources.hpp"

namespace mote::viewer {
namespace {

constexpr float font_size = 15;

ImFont* add_font(std::string_view name, float size) {
  const auto found = fonts().find(name);
  if (found == fonts().end()) return ImGui::GetIO().Fonts->AddFontDefault();
  void* copy = ImGui::MemAlloc(found->second.size());
  std::ranges::copy(found->second, static_cast<char*>(copy));
  return ImGui::GetIO().Fonts->AddFontFromMemoryTTF(copy, static_cast<int>(found->second.size()), size);
}

bool frameless(const auto& button, ImU32 tint) {
  ImGui::PushStyleColor(ImGuiCol_Button, IM_COL32_BLACK_TRANS);
  ImGui::PushStyleColor(ImGuiCol_Text, tint);
  const bool pressed = button();
  ImGui::PopStyleColor(2);
  return pressed;
}

}  // namespace

Fonts load_fonts() {
  add_font("Ubuntu-R.ttf", font_size);
  return {.strong = add_font("Ubuntu-M.ttf", font_size), .code = add_font("UbuntuMono-R.ttf", font_size)};
}

void apply_theme(float scale) {
  ImGuiStyle style;
  style.WindowPadding = {12, 10};
  style.FramePadding = {8, 4};
  style.ItemSpacing = {6, 5};
  style.ItemInnerSpacing = {4, 4};
  style.ScrollbarSize = style.GrabMinSize = 9;
  style.WindowBorderSize = style.ChildBorderSize = 0;
  style.WindowMinSize = {1, 1};
  style.FrameRounding = style.GrabRounding = 4;
  style.ChildRounding = style.PopupRounding = 7;
  style.ScaleAllSizes(scale);
  style.FontSizeBase = font_size;
  style.FontScaleDpi = scale;

  const auto set_colors = [&](ImU32 tint, std::initializer_list<ImGuiCol> parts) {
    for (const ImGuiCol part : parts) style.Colors[part] = ImGui::ColorConvertU32ToFloat4(tint);
  };
  set_colors(color::text, {ImGuiCol_Text});
  set_colors(color::dim, {ImGuiCol_TextDisabled, ImGuiCol_ScrollbarGrabActive});
  set_colors(color::panel, {ImGuiCol_WindowBg});
  set_colors(color::card, {ImGuiCol_ChildBg, ImGuiCol_PopupBg});
  set_colors(color::field, {ImGuiCol_FrameBg, ImGuiCol_Button, ImGuiCol_Header, ImGuiCol_ScrollbarGrab,
                            ImGuiCol_Separator, ImGuiCol_CheckboxSelectedBg});
  set_colors(color::hover,
             {ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive, ImGuiCol_ButtonHovered, ImGuiCol_ButtonActive,
              ImGuiCol_HeaderHovered, ImGuiCol_HeaderActive, ImGuiCol_ScrollbarGrabHovered, ImGuiCol_Border});
  set_colors(color::accent, {ImGuiCol_CheckMark, ImGuiCol_NavCursor});
  set_colors(IM_COL32(255, 166, 64, 110), {ImGuiCol_SliderGrab, ImGuiCol_TextSelectedBg});
  set_colors(IM_COL32(255, 166, 64, 170), {ImGuiCol_SliderGrabActive});
  set_colors(IM_COL32_BLACK_TRANS, {ImGuiCol_ScrollbarBg});
  set_colors(IM_COL32(0, 0, 0, 150), {ImGuiCol_ModalWindowDimBg});
  ImGui::GetStyle() = style;
}

ImU32 faded(ImU32 tint, float opacity) { return ImGui::GetColorU32(tint, opacity); }

float px(float logical) { return logical * ImGui::GetStyle().FontScaleDpi; }

void draw_icon(Icon icon, ImVec2 corner, float side, ImU32 tint) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  // On a grid from -12 to 12.
  const auto at = [&](float x, float y) {
    return ImVec2(corner.x + ((x + 12) * side / 24), corner.y + ((y + 12) * side / 24));
  };
  const auto stroke = [&](std::initializer_list<ImVec2> points) {
    for (const ImVec2& point : points) list.PathLineTo(at(point.x, point.y));
    list.PathStroke(tint, px(1.5F));
  };
  const auto curved_arrow = [&](float direction) {
    stroke({{-2 * direction, -6}, {-5.5F * direction, -2.5F}, {-2 * direction, 1}});
    list.PathLineTo(at(-5 * direction, -2.5F));
    list.PathBezierCubicCurveTo(at(8 * direction, -4), at(8 * direction, 6), at(-1 * direction, 5));
    list.PathStroke(tint, px(1.5F));
  };
  switch (icon) {
  case Icon::play:
    list.AddTriangleFilled(at(-4, -6), at(6, 0), at(-4, 6), tint);
    break;
  case Icon::pause:
    list.AddRectFilled(at(-5, -6), at(-1.5F, 6), tint);
    list.AddRectFilled(at(1.5F, -6), at(5, 6), tint);
    break;
  case Icon::step:
    list.AddTriangleFilled(at(-5, -5), at(2, 0), at(-5, 5), tint);
    list.AddRectFilled(at(3, -5), at(5, 5), tint);
    break;
  case Icon::restart:
    list.AddTriangleFilled(at(5, 5), at(-2, 0), at(5, -5), tint);
    list.AddRectFilled(at(-5, -5), at(-3, 5), tint);
    break;
  case Icon::undo:
  case Icon::redo:
    curved_arrow(icon == Icon::undo ? 1 : -1);
    break;
  case Icon::up:
  case Icon::down: {
    const float direction = icon == Icon::up ? -1 : 1;
    stroke({{-3.5F, direction}, {0, 4.5F * direction}, {3.5F, direction}});
    stroke({{0, 4 * direction}, {0, -4.5F * direction}});
    break;
  }
  case Icon::close:
    stroke({{-3.5F, -3.5F}, {3.5F, 3.5F}});
    stroke({{3.5F, -3.5F}, {-3.5F, 3.5F}});
    break;
  case Icon::open:
    stroke({{-4, -2}, {0, 2}, {4, -2}});
    break;
  case Icon::collapsed:
    stroke({{-2, -4}, {2, 0}, {-2, 4}});
    break;
  case Icon::keyframe:
    list.AddQuadFilled(at(0, -6), at(6, 0), at(0, 6), at(-6, 0), tint);
    break;
  case Icon::folder:
    stroke({{-6, 5}, {-6, -5}, {-2, -5}, {0, -3}, {6, -3}, {6, 5}, {-6.5F, 5}});
    break;
  case Icon::more:
    for (const float y : {-4.5F, 0.0F, 4.5F}) list.AddCircleFilled(at(0, y), px(1.3F), tint);
    break;
  }
}

bool icon_button(Icon icon, const std::string& tooltip_text, bool enabled) {
  const float side = ImGui::GetFrameHeight();
  ImGui::PushID(static_cast<int>(icon));
  ImGui::BeginDisabled(!enabled);
  const bool pressed = frameless([&] { return ImGui::Button("##icon", {side, side}); }, color::text);
  ImGui::EndDisabled();
  ImGui::PopID();
  const bool is_dimmed = icon >= Icon::up && !ImGui::IsItemHovered();
  const ImU32 tint = is_dimmed ? color::dim : color::text;
  draw_icon(icon, ImGui::GetItemRectMin(), side, enabled ? tint : color::hover);
  tooltip(tooltip_text);
  return pressed;
}

bool flat_button(const std::string& label, const std::string& tooltip_text, bool highlighted) {
  const bool pressed =
      frameless([&] { return ImGui::Button(label.c_str()); }, highlighted ? color::accent : color::text);
  tooltip(tooltip_text);
  return pressed;
}

bool default_button(const std::string& label) {
  ImGui::PushStyleColor(ImGuiCol_Button, color::accent);
  ImGui::PushStyleColor(ImGuiCol_ButtonHovered, IM_COL32(255, 188, 110, 255));
  ImGui::PushStyleColor(ImGuiCol_Text, color::panel);
  const bool pressed = ImGui::Button(label.c_str());
  ImGui::PopStyleColor(3);
  return pressed;
}

bool next_button(const char* label) {
  ImGui::SameLine();
  return ImGui::Button(label);
}

void dialog_title(const Fonts& fonts, std::string_view content) {
  ImGui::PushFont(fonts.strong, 18);
  wrapped_text(content);
  ImGui::PopFont();
}

void text(std::string_view content, ImU32 tint) {
  ImGui::PushStyleColor(ImGuiCol_Text, tint);
  ImGui::TextUnformatted(std::string(content).c_str());
  ImGui::PopStyleColor();
}

void wrapped_text(std::string_view content, ImU32 tint) {
  ImGui::PushTextWrapPos();
  text(content, tint);
  ImGui::PopTextWrapPos();
}

void tooltip(std::string_view content) {
  if (content.empty() || !ImGui::BeginItemTooltip()) return;
  ImGui::PushTextWrapPos(px(320));
  text(content);
  ImGui::PopTextWrapPos();
  ImGui::EndTooltip();
}

void begin_panel(const char* name, ImVec2 corner, ImVec2 size, ImGuiWindowFlags more) {
  ImGui::SetNextWindowPos(corner);
  ImGui::SetNextWindowSize(size);
  ImGui::Begin(name, nullptr,
               ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove |
                   ImGuiWindowFlags_NoFocusOnAppearing | more);
}

std::string format_count(std::uint64_t number) {
  std::string digits = std::to_string(number);
  for (std::size_t at = digits.size(); at > 3; at -= 3) digits.insert(at - 3, ",");
  return digits;
}

}  // namespace mote::viewer
