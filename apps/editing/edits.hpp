// Edits to TOML text that preserve the rest of it, including comments and layout.
#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "editing/toml_tree.hpp"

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

/// Inserts a copy of one element of a list after another, without the comments above it.
std::string duplicate(std::string text, const Path& list, std::size_t index, std::size_t after);

/// Replaces spans that do not overlap, in any order.
std::string replace_spans(std::string text, std::vector<std::pair<Span, std::string>> replacements);

std::string toml_string(std::string_view text);
std::string toml_number(double number);

/// Rounds to four significant digits: enough for mouse input, and tidy in the file. Below a millionth, where a rotation
/// leaves only rounding error, it is 0.
double round_for_file(double number);

}  // namespace mote::editor
