// The parts of starting a program that reproc does not make portable.
#pragma once

#include <filesystem>
#include <string>
#include <system_error>
#include <vector>

namespace mote::platform {

/// Call it before `reproc_start`, and give that the arguments that it returns.
std::vector<std::string> prepare_to_spawn(std::vector<std::string> arguments);

/// Call it after `reproc_start`, before any other thread prepares, so that a host such as Python keeps its limits.
void restore_after_spawn();

/// Runs `program`, which is named without `.exe`, with this process's streams and the arguments after `argv[0]`, and
/// ends with its status. Returns only if it cannot be started.
std::error_code exec(const std::filesystem::path& program, char** argv);

}  // namespace mote::platform
