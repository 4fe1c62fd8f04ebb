#pragma once

#include <cstdio>
#include <filesystem>

namespace mote::platform {

/// Opens a new file for binary writing. It can be removed while it is open, and another program can write to it. Null,
/// with `errno` set, if it exists already or cannot be created.
std::FILE* create_new_file(const std::filesystem::path& path);

}  // namespace mote::platform
