#include "viewer/value_controls.hpp"

#include <algorithm>
#include <cmath>

namespace mote::viewer {
namespace {

constexpr double max_slider_range = 400;
constexpr double max_finite = 1e29;
constexpr float max_picked_intensity = 1000;

}  // namespace

std::optional<std::string> number_control(double number, const KeyInfo& key, float width) {
  const bool is_integer = key.kind == KeyInfo::Kind::count || key.kind == KeyInfo::Kind::counts;
  const char* format = (is_integer || std::abs(number) >= 1000) && std::abs(number) < 1e12 ? "%.0f" : "%.6g";
  if (width < px(60) && std::abs(number) < 1000 && !is_integer) format = "%.3g";
  const double low = std::max(key.min, -max_finite);
  const double high = std::min(key.max, max_finite);
  // A drag cannot start from infinity, so it starts from a finite number.
  double value = std::isinf(number) ? std::copysign(10.0, number) : number;
  if (std::isinf(number)) format = number > 0 ? "inf" : "-inf";
  ImGui::SetNextItemWidth(width);
  constexpr ImGuiSliderFlags flags = ImGuiSliderFlags_AlwaysClamp | ImGuiSliderFlags_NoRoundToFormat;
  const auto speed = static_cast<float>(std::max(std::abs(value) * 0.008, is_integer ? 0.1 : 0.002));
  const bool changed = high - low <= max_slider_range && key.kind != KeyInfo::Kind::counts
                           ? ImGui::SliderScalar("##number", ImGuiDataType_Double, &value, &low, &high, format, flags)
                           : ImGui::DragScalar("##number", ImGuiDataType_Double, &value, speed, &low, &high, format,
                                               is_integer ? ImGuiSliderFlags_AlwaysClamp : flags);
  if (!changed) return std::nullopt;
  if (std::abs(value) >= max_finite) return value > 0 ? "inf" : "-inf";
  if (ImGui::IsMouseDown(ImGuiMouseButton_Left)) value = std::clamp(editor::round_for_file(value), low, high);
  return editor::toml_number(is_integer ? std::round(value) : value);
}

ImVec4 display_color(const editor::Rgba& rgba, bool raw) {
  const auto [red, green, blue, alpha] = editor::to_picker(rgba, raw).levels;
  return {red, green, blue, alpha};
}

std::optional<std::string> color_control(const editor::Rgba& rgba, const TomlNode& node, bool raw, bool has_alpha) {
  // While the picker is open it keeps its own state. Read back from the file, darkening an HDR colour would instead
  // lower its intensity.
  static editor::PickerColor picked;
  if (ImGui::ColorButton("##swatch", display_color(rgba, raw),
                         ImGuiColorEditFlags_NoTooltip | ImGuiColorEditFlags_AlphaPreviewHalf)) {
    picked = editor::to_picker(rgba, raw);
    ImGui::OpenPopup("picker");
  }
  if (!ImGui::BeginPopup("picker")) return std::nullopt;
  constexpr ImGuiColorEditFlags flags = ImGuiColorEditFlags_NoLabel | ImGuiColorEditFlags_NoSidePreview |
                                        ImGuiColorEditFlags_NoSmallPreview | ImGuiColorEditFlags_NoOptions |
                                        ImGuiColorEditFlags_DisplayHex;
  ImGui::PushItemWidth(px(240));
  bool changed = ImGui::ColorPicker3("##color", picked.levels.data(), flags);
  if (has_alpha)
    changed |= ImGui::SliderFloat("##alpha", &picked.levels[3], 0, 1, "alpha  %.2f", ImGuiSliderFlags_AlwaysClamp);
  changed |= ImGui::SliderFloat("##intensity", &picked.intensity, 1, max_picked_intensity, "intensity  × %.2f",
                                ImGuiSliderFlags_Logarithmic | ImGuiSliderFlags_AlwaysClamp);
  tooltip("HDR: multiplies the light. Bright colours bloom, and burn out to white.");
  ImGui::PopItemWidth();
  ImGui::EndPopup();
  return changed ? std::optional(editor::color_toml(editor::from_picker(picked, raw), node, raw)) : std::nullopt;
}

}  // namespace mote::viewer
