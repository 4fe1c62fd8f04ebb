// Changes to a TOML text that leave the rest of it, comments and layout included, as it was.
#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "editor/syntax.hpp"

namespace mote::editor {

/// Keys, and their values in TOML.
using Entries = std::vector<std::pair<std::string, std::string>>;

/// Gives `path` the value that `toml` spells, making any tables on the way to it.
std::string set(std::string text, const Path& path, std::string_view toml);

/// Does nothing if there is nothing at `path`.
std::string erase(std::string text, const Path& path);

/// Puts a value before element `index` of a list in brackets, or at its end.
std::string insert(std::string text, const Path& list, std::size_t index, std::string_view toml);

/// Adds a table to a list of them. A lone table counts as a list of one, and a missing list as empty.
std::string append(std::string text, const Path& list, const Entries& table);

/// Exchanges element `index` of a list with the next, and their comments with them.
std::string swap_with_next(std::string text, const Path& list, std::size_t index);

std::string toml_string(std::string_view text);
std::string toml_number(double number);

}  // namespace mote::editor
