// Which files a key can name, by their extensions.
#pragma once

#include <string_view>

#include "mote/schema.hpp"

namespace mote::editor {

/// `extensions` are in lower case, with spaces between them and no dots.
bool has_extension(std::string_view path, std::string_view extensions);

bool is_file_for(KeyInfo::File kind, std::string_view path);

/// "an image", "a mesh" and so on.
std::string_view describe(KeyInfo::File kind);

}  // namespace mote::editor
