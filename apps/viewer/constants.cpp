#include "viewer/constants.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "mote/effect.hpp"

namespace mote::viewer {
namespace {

constexpr double widest_slider = 400;
constexpr double largest = 1e29;

float encoded(float linear) {
  return linear <= 0.0031308F ? 12.92F * linear : (1.055F * std::pow(linear, 1 / 2.4F)) - 0.055F;
}
float decoded(float level) { return level <= 0.04045F ? level / 12.92F : std::pow((level + 0.055F) / 1.055F, 2.4F); }
float intensity_of(const Rgba& light) { return std::max({light[0], light[1], light[2], 1.0F}); }

}  // namespace

double rounded(double number) {
  return std::abs(number) >= 1000 ? std::round(number) : std::strtod(fmt::format("{:.4g}", number).c_str(), nullptr);
}

std::optional<std::string> number_control(double number, const KeyInfo& key, float width) {
  const bool whole = key.kind == KeyInfo::Kind::count || key.kind == KeyInfo::Kind::counts;
  const char* format = (whole || std::abs(number) >= 1000) && std::abs(number) < 1e12 ? "%.0f" : "%.6g";
  const double least = std::max(key.min, -largest);
  const double most = std::min(key.max, largest);
  // Dragging cannot come down from infinity, so it starts from an ordinary number.
  double value = std::isinf(number) ? std::copysign(10.0, number) : number;
  if (std::isinf(number)) format = number > 0 ? "inf" : "-inf";
  ImGui::SetNextItemWidth(width);
  constexpr ImGuiSliderFlags flags = ImGuiSliderFlags_AlwaysClamp | ImGuiSliderFlags_NoRoundToFormat;
  const auto speed = static_cast<float>(std::max(std::abs(value) * 0.008, whole ? 0.1 : 0.002));
  const bool changed = most - least <= widest_slider
                           ? ImGui::SliderScalar("##number", ImGuiDataType_Double, &value, &least, &most, format, flags)
                           : ImGui::DragScalar("##number", ImGuiDataType_Double, &value, speed, &least, &most, format,
                                               whole ? ImGuiSliderFlags_AlwaysClamp : flags);
  if (!changed) return std::nullopt;
  if (std::abs(value) >= largest) return value > 0 ? "inf" : "-inf";
  if (ImGui::IsMouseDown(ImGuiMouseButton_Left)) value = std::clamp(rounded(value), least, most);
  return editor::toml_number(whole ? std::round(value) : value);
}

std::optional<Rgba> color_of(const Item& item, bool raw) {
  Rgba light{0, 0, 0, 1};
  if (item.kind == Item::Kind::number) {
    std::fill_n(light.begin(), 3, static_cast<float>(item.number));
    return light;
  }
  if (item.kind == Item::Kind::string && item.text.starts_with('#')) {
    const Result<std::vector<float>> numbers = parse_param(item.text, raw);
    if (!numbers) return std::nullopt;
    std::ranges::copy(*numbers, light.begin());
    return light;
  }
  const auto is_number = [](const Item& part) { return part.kind == Item::Kind::number; };
  if (item.kind != Item::Kind::list || item.children.size() < 3 || item.children.size() > 4 ||
      !std::ranges::all_of(item.children, is_number)) {
    return std::nullopt;
  }
  std::ranges::transform(item.children, light.begin(),
                         [](const Item& part) { return static_cast<float>(part.number); });
  return light;
}

ImVec4 shown(const Rgba& light, bool raw) {
  const auto level = [&](float linear) {
    const float share = std::max(linear, 0.0F) / intensity_of(light);
    return raw ? share : encoded(share);
  };
  return {level(light[0]), level(light[1]), level(light[2]), light[3]};
}

std::string color_toml(const Rgba& light, const Item& like, bool raw) {
  const bool has_alpha = light[3] != 1 || like.children.size() == 4;
  if (like.kind == Item::Kind::string && intensity_of(light) == 1) {
    const ImVec4 levels = shown(light, raw);
    const auto byte = [](float level) {
      return fmt::format("{:02x}", std::lround(255 * std::clamp(level, 0.0F, 1.0F)));
    };
    return fmt::format("\"#{}{}{}{}\"", byte(levels.x), byte(levels.y), byte(levels.z),
                       has_alpha ? byte(levels.w) : "");
  }
  std::vector<std::string> parts;
  std::ranges::transform(std::span(light).first(has_alpha ? 4 : 3), std::back_inserter(parts),
                         [](float part) { return editor::toml_number(rounded(part)); });
  return fmt::format("[{}]", fmt::join(parts, ", "));
}

std::optional<std::string> color_control(const Rgba& light, const Item& item, bool raw) {
  const ImVec4 levels = shown(light, raw);
  Rgba picked{levels.x, levels.y, levels.z, levels.w};
  const bool has_alpha = light[3] != 1 || item.children.size() == 4;
  const ImGuiColorEditFlags flags = ImGuiColorEditFlags_NoInputs | ImGuiColorEditFlags_NoLabel |
                                    ImGuiColorEditFlags_NoTooltip | ImGuiColorEditFlags_NoOptions |
                                    (has_alpha ? ImGuiColorEditFlags_AlphaBar : ImGuiColorEditFlags_NoAlpha);
  if (!ImGui::ColorEdit4("##color", picked.data(), flags)) return std::nullopt;
  for (float& level : std::span(picked).first(3)) level = intensity_of(light) * (raw ? level : decoded(level));
  return color_toml(picked, item, raw);
}

}  // namespace mote::viewer
