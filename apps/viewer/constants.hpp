// Controls for values that are written out. Each gives the new value in TOML when the user changes it.
#pragma once

#include <array>
#include <optional>
#include <string>

#include "viewer/form.hpp"

namespace mote::viewer {

/// Four figures: enough for a hand on a mouse, and tidy in the file.
double rounded(double number);

std::optional<std::string> number_control(double number, const KeyInfo& key, float width);

/// Linear, unless the effect is shown raw.
using Rgba = std::array<float, 4>;

/// Empty unless the item is a constant colour.
std::optional<Rgba> color_of(const Item& item, bool raw);

/// As the screen shows it, at full brightness if it is beyond that.
ImVec4 shown(const Rgba& light, bool raw);

/// In the form that `like` has: hex, or a list.
std::string color_toml(const Rgba& light, const Item& like, bool raw);

/// A swatch that opens a picker.
std::optional<std::string> color_control(const Rgba& light, const Item& item, bool raw);

}  // namespace mote::viewer
