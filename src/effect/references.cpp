#include "effect/references.hpp"

#include <cctype>

namespace mote {

bool is_name_character(char c) { return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_'; }

std::vector<std::size_t> find_references(std::string_view code, std::string_view name) {
  std::vector<std::size_t> found;
  for (std::size_t at = code.find(name); at != std::string_view::npos; at = code.find(name, at + 1)) {
    const std::size_t end = at + name.size();
    const bool starts_name = at == 0 || (!is_name_character(code[at - 1]) && code[at - 1] != '.');
    const bool ends_name = name.ends_with('.') || end == code.size() || !is_name_character(code[end]);
    if (starts_name && ends_name) found.push_back(at);
  }
  return found;
}

}  // namespace mote
