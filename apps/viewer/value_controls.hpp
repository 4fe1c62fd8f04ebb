// Widgets for constant numbers and colours. Each returns the new value as TOML when the user changes it.
#pragma once

#include <optional>
#include <string>

#include "editing/colors.hpp"
#include "viewer/inspector_context.hpp"

namespace mote::viewer {

std::optional<std::string> number_control(double number, const KeyInfo& key, float width);

/// The colour encoded for display. An HDR colour is normalised so that its brightest channel is 1.
ImVec4 display_color(const editor::Rgba& rgba, bool raw);

/// A swatch that opens a picker, with the colour's HDR intensity and perhaps its alpha.
std::optional<std::string> color_control(const editor::Rgba& rgba, const TomlNode& node, bool raw, bool has_alpha);

}  // namespace mote::viewer
