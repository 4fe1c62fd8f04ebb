// Colours as a file writes them, and as a picker shows them.
#pragma once

#include <array>
#include <optional>
#include <string>

#include "editing/outline.hpp"

namespace mote::editor {

/// Linear, unless the effect uses the `raw` tonemap.
using Rgba = std::array<float, 4>;

struct PickerColor {
  Rgba levels{};        ///< Encoded for display, from 0 to 1.
  float intensity = 1;  ///< Multiplies the light. It is above 1 for an HDR colour, whose brightest level is then 1.
};

/// Empty unless the node is a constant colour.
std::optional<Rgba> color_of(const TomlNode& node, bool raw);

PickerColor to_picker(const Rgba& rgba, bool raw);
Rgba from_picker(const PickerColor& color, bool raw);

/// In the same notation as `like`, if that can hold it: hex, or a list.
std::string color_toml(const Rgba& rgba, const TomlNode& like, bool raw);

/// Whether alpha has a meaning in a colour there.
bool takes_alpha(const Path& path);

}  // namespace mote::editor
