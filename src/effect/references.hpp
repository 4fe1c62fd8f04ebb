// Where expressions read params, attributes and other names.
#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

namespace mote {

/// A letter, a digit or an underscore.
bool is_name_character(char c);

/// The offsets at which `code` has a whole name such as `viewport` or `params.speed`. One that ends in a dot matches
/// any member.
std::vector<std::size_t> find_references(std::string_view code, std::string_view name);

}  // namespace mote
