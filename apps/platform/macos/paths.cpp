#include "platform/paths.hpp"

#include <mach-o/dyld.h>

#include <cstdint>

#include "platform/environment.hpp"

namespace mote::platform {

std::filesystem::path executable_path() {
  std::uint32_t size = 0;
  _NSGetExecutablePath(nullptr, &size);
  std::string path(size, '\0');
  _NSGetExecutablePath(path.data(), &size);
  std::error_code missing;
  return std::filesystem::canonical(path.c_str(), missing);
}

std::filesystem::path user_state_folder() {
  const std::filesystem::path home = get_env("HOME");
  return home.empty() ? home : home / "Library/Application Support";
}

}  // namespace mote::platform
