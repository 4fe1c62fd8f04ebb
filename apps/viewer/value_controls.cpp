#include "viewer/value_controls.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "mote/effect.hpp"

namespace mote::viewer {
namespace {

constexpr double max_slider_range = 400;
constexpr double max_finite = 1e29;

float srgb_from_linear(float linear) {
  return linear <= 0.0031308F ? 12.92F * linear : (1.055F * std::pow(linear, 1 / 2.4F)) - 0.055F;
}
float linear_from_srgb(float level) {
  return level <= 0.04045F ? level / 12.92F : std::pow((level + 0.055F) / 1.055F, 2.4F);
}
float intensity_of(const Rgba& rgba) { return std::max({rgba[0], rgba[1], rgba[2], 1.0F}); }

}  // namespace

double round_for_file(double number) {
  return std::abs(number) >= 1000 ? std::round(number) : std::strtod(fmt::format("{:.4g}", number).c_str(), nullptr);
}

std::optional<std::string> number_control(double number, const KeyInfo& key, float width) {
  const bool is_integer = key.kind == KeyInfo::Kind::count || key.kind == KeyInfo::Kind::counts;
  const char* format = (is_integer || std::abs(number) >= 1000) && std::abs(number) < 1e12 ? "%.0f" : "%.6g";
  const double low = std::max(key.min, -max_finite);
  const double high = std::min(key.max, max_finite);
  // A drag cannot start from infinity, so it starts from a finite number.
  double value = std::isinf(number) ? std::copysign(10.0, number) : number;
  if (std::isinf(number)) format = number > 0 ? "inf" : "-inf";
  ImGui::SetNextItemWidth(width);
  constexpr ImGuiSliderFlags flags = ImGuiSliderFlags_AlwaysClamp | ImGuiSliderFlags_NoRoundToFormat;
  const auto speed = static_cast<float>(std::max(std::abs(value) * 0.008, is_integer ? 0.1 : 0.002));
  const bool changed = high - low <= max_slider_range
                           ? ImGui::SliderScalar("##number", ImGuiDataType_Double, &value, &low, &high, format, flags)
                           : ImGui::DragScalar("##number", ImGuiDataType_Double, &value, speed, &low, &high, format,
                                               is_integer ? ImGuiSliderFlags_AlwaysClamp : flags);
  if (!changed) return std::nullopt;
  if (std::abs(value) >= max_finite) return value > 0 ? "inf" : "-inf";
  if (ImGui::IsMouseDown(ImGuiMouseButton_Left)) value = std::clamp(round_for_file(value), low, high);
  return editor::toml_number(is_integer ? std::round(value) : value);
}

std::optional<Rgba> color_of(const TomlNode& node, bool raw) {
  Rgba rgba{0, 0, 0, 1};
  if (node.kind == TomlNode::Kind::number) {
    std::fill_n(rgba.begin(), 3, static_cast<float>(node.number));
    return rgba;
  }
  if (node.kind == TomlNode::Kind::string && node.text.starts_with('#')) {
    const Result<std::vector<float>> numbers = parse_param(node.text, raw);
    if (!numbers) return std::nullopt;
    std::ranges::copy(*numbers, rgba.begin());
    return rgba;
  }
  const auto is_number = [](const TomlNode& part) { return part.kind == TomlNode::Kind::number; };
  if (node.kind != TomlNode::Kind::list || node.children.size() < 3 || node.children.size() > 4 ||
      !std::ranges::all_of(node.children, is_number)) {
    return std::nullopt;
  }
  std::ranges::transform(node.children, rgba.begin(),
                         [](const TomlNode& part) { return static_cast<float>(part.number); });
  return rgba;
}

ImVec4 display_color(const Rgba& rgba, bool raw) {
  const auto level = [&](float linear) {
    const float fraction = std::max(linear, 0.0F) / intensity_of(rgba);
    return raw ? fraction : srgb_from_linear(fraction);
  };
  return {level(rgba[0]), level(rgba[1]), level(rgba[2]), rgba[3]};
}

std::string color_toml(const Rgba& rgba, const TomlNode& like, bool raw) {
  const bool has_alpha = rgba[3] != 1 || like.children.size() == 4;
  if (like.kind == TomlNode::Kind::string && intensity_of(rgba) == 1) {
    const ImVec4 levels = display_color(rgba, raw);
    const auto byte = [](float level) {
      return fmt::format("{:02x}", std::lround(255 * std::clamp(level, 0.0F, 1.0F)));
    };
    return fmt::format("\"#{}{}{}{}\"", byte(levels.x), byte(levels.y), byte(levels.z),
                       has_alpha ? byte(levels.w) : "");
  }
  std::vector<std::string> parts;
  std::ranges::transform(std::span(rgba).first(has_alpha ? 4 : 3), std::back_inserter(parts),
                         [](float part) { return editor::toml_number(round_for_file(part)); });
  return fmt::format("[{}]", fmt::join(parts, ", "));
}

std::optional<std::string> color_control(const Rgba& rgba, const TomlNode& node, bool raw) {
  const ImVec4 levels = display_color(rgba, raw);
  Rgba picked{levels.x, levels.y, levels.z, levels.w};
  const bool has_alpha = rgba[3] != 1 || node.children.size() == 4;
  const ImGuiColorEditFlags flags = ImGuiColorEditFlags_NoInputs | ImGuiColorEditFlags_NoLabel |
                                    ImGuiColorEditFlags_NoTooltip | ImGuiColorEditFlags_NoOptions |
                                    (has_alpha ? ImGuiColorEditFlags_AlphaBar : ImGuiColorEditFlags_NoAlpha);
  if (!ImGui::ColorEdit4("##color", picked.data(), flags)) return std::nullopt;
  for (float& level : std::span(picked).first(3)) level = intensity_of(rgba) * (raw ? level : linear_from_srgb(level));
  return color_toml(picked, node, raw);
}

}  // namespace mote::viewer
