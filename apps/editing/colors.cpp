#include "editing/colors.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <span>

#include "base/math.hpp"
#include "editing/values.hpp"

namespace mote::editor {

std::optional<Rgba> color_of(const TomlNode& node, bool raw) {
  Rgba rgba{0, 0, 0, 1};
  if (is_number(node)) {
    std::fill_n(rgba.begin(), 3, static_cast<float>(node.number));
  } else if (is_hex(node)) {
    const Result<std::vector<float>> numbers = parse_param(node.text, raw);
    if (!numbers) return std::nullopt;
    std::ranges::copy(*numbers, rgba.begin());
  } else if (is_number_list(node) && (node.children.size() == 3 || node.children.size() == 4)) {
    std::ranges::transform(node.children, rgba.begin(),
                           [](const TomlNode& part) { return static_cast<float>(part.number); });
  } else {
    return std::nullopt;
  }
  return all_finite(rgba) ? std::optional(rgba) : std::nullopt;
}

PickerColor to_picker(const Rgba& rgba, bool raw) {
  PickerColor color{rgba, std::max({rgba[0], rgba[1], rgba[2], 1.0F})};
  for (float& level : std::span(color.levels).first(3)) {
    level = std::max(level, 0.0F) / color.intensity;
    if (!raw) level = static_cast<float>(srgb_from_linear(level));
  }
  return color;
}

Rgba from_picker(const PickerColor& color, bool raw) {
  Rgba rgba = color.levels;
  for (float& level : std::span(rgba).first(3))
    level = color.intensity * (raw ? level : static_cast<float>(linear_from_srgb(level)));
  return rgba;
}

std::string color_toml(const Rgba& rgba, const TomlNode& like, bool raw) {
  // Dropping an alpha of 1 would change the type of a param or an attribute.
  const bool had_alpha = is_hex(like) ? like.text.size() == 5 || like.text.size() == 9 : like.children.size() == 4;
  const std::size_t channels = rgba[3] != 1 || had_alpha ? 4 : 3;
  const PickerColor color = to_picker(rgba, raw);
  const bool is_written_in_hex = is_hex(like) && color.intensity == 1;
  std::vector<std::string> parts;
  parts.reserve(channels);
  for (std::size_t i = 0; i < channels; ++i) {
    const auto byte = std::lround(255 * std::clamp(color.levels.at(i), 0.0F, 1.0F));
    parts.push_back(is_written_in_hex ? fmt::format("{:02x}", byte) : short_number(rgba.at(i)));
  }
  if (is_written_in_hex) return fmt::format("\"#{}\"", fmt::join(parts, ""));
  return fmt::format("[{}]", fmt::join(parts, ", "));
}

bool takes_alpha(const Path& path) { return path.at(0) != "view" && std::ranges::count(path, "glow") == 0; }

}  // namespace mote::editor
