#include "platform/spawn.hpp"

#include <reproc/run.h>
#include <windows.h>

#include <cstdlib>

namespace mote::platform {

std::vector<std::string> prepare_to_spawn(std::vector<std::string> arguments) { return arguments; }

void restore_after_spawn() {}

// Windows cannot replace a process, and _execv would return to the shell while the program runs.
std::error_code exec(const std::filesystem::path& program, char** argv) {
  const std::string name = program.string() + ".exe";
  std::vector<const char*> arguments{name.c_str()};
  for (char** argument = argv + 1; *argument != nullptr; ++argument) arguments.push_back(*argument);
  arguments.push_back(nullptr);
  // The child gets the console's events too, and decides when both end.
  SetConsoleCtrlHandler([](DWORD) { return TRUE; }, TRUE);
  const int status = reproc_run(arguments.data(), {});
  if (status < 0) return {-status, std::system_category()};
  std::exit(status);
}

}  // namespace mote::platform
