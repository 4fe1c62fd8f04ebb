#include "platform/paths.hpp"

#include "platform/environment.hpp"

namespace mote::platform {

std::filesystem::path executable_path() {
  std::error_code no_proc;
  return std::filesystem::read_symlink("/proc/self/exe", no_proc);
}

std::filesystem::path user_state_folder() {
  if (std::filesystem::path state = get_env("XDG_STATE_HOME"); !state.empty()) return state;
  const std::filesystem::path home = get_env("HOME");
  return home.empty() ? home : home / ".local/state";
}

}  // namespace mote::platform
