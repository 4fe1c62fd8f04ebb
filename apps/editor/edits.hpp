// Edits to TOML text that preserve the rest of it, including comments and layout.
#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "editor/toml_tree.hpp"

namespace mote::editor {

/// Keys, and their values in TOML.
using Entries = std::vector<std::pair<std::string, std::string>>;

/// Sets `path` to the value `toml`, creating any missing parent tables.
std::string set(std::string text, const Path& path, std::string_view toml);

/// Does nothing if there is nothing at `path`.
std::string erase(std::string text, const Path& path);

/// Inserts a value before element `index` of an inline array, or at its end.
std::string insert(std::string text, const Path& list, std::size_t index, std::string_view toml);

/// Appends to an array of tables. A single table counts as an array of one, and a missing array as empty.
std::string append(std::string text, const Path& list, const Entries& table);

/// Swaps element `index` of a list with the next. Their comments move with them.
std::string swap_with_next(std::string text, const Path& list, std::size_t index);

std::string toml_string(std::string_view text);
std::string toml_number(double number);

}  // namespace mote::editor
