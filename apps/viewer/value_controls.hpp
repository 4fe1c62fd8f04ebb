// Widgets for constant numbers and colours. Each returns the new value as TOML when the user changes it.
#pragma once

#include <array>
#include <optional>
#include <string>

#include "viewer/inspector_context.hpp"

namespace mote::viewer {

/// Rounds to four significant digits: enough for mouse input, and tidy in the file.
double round_for_file(double number);

std::optional<std::string> number_control(double number, const KeyInfo& key, float width);

/// Linear, unless the effect uses the `raw` tonemap.
using Rgba = std::array<float, 4>;

/// Empty unless the node is a constant colour.
std::optional<Rgba> color_of(const TomlNode& node, bool raw);

/// The colour encoded for display. An HDR colour is normalised so that its brightest channel is 1.
ImVec4 display_color(const Rgba& rgba, bool raw);

/// Formats a colour in the same notation as `like`: hex, or a list.
std::string color_toml(const Rgba& rgba, const TomlNode& like, bool raw);

/// A swatch that opens a picker.
std::optional<std::string> color_control(const Rgba& rgba, const TomlNode& node, bool raw);

}  // namespace mote::viewer
