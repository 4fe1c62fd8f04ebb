#include "platform/paths.hpp"

#include <windows.h>

#include "platform/environment.hpp"

namespace mote::platform {

std::filesystem::path executable_path() {
  constexpr DWORD max_path_length = 32768;
  std::wstring path(max_path_length, L'\0');
  path.resize(GetModuleFileNameW(nullptr, path.data(), max_path_length));
  std::error_code missing;
  return std::filesystem::canonical(path, missing);
}

std::filesystem::path user_state_folder() { return get_env("LOCALAPPDATA"); }

}  // namespace mote::platform
