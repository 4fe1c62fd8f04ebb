#include "platform/files.hpp"

namespace mote::platform {

std::FILE* create_new_file(const std::filesystem::path& path) { return std::fopen(path.c_str(), "wbx"); }

}  // namespace mote::platform
