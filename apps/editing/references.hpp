// Where expressions read params, attributes and other names.
#pragma once

#include <string_view>
#include <vector>

#include "editing/toml_tree.hpp"

namespace mote::editor {

/// A letter, a digit or an underscore.
bool is_name_character(char c);

/// Where `code` has a whole name such as `viewport` or `params.speed`. One that ends in a dot matches any member.
std::vector<Span> find_references(std::string_view code, std::string_view name);

}  // namespace mote::editor
