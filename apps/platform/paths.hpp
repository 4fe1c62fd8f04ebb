// Where things are on this system.
#pragma once

#include <filesystem>

namespace mote::platform {

/// Of the running program, with symlinks resolved. Empty if the system does not say.
std::filesystem::path executable_path();

/// Where programs keep the user's state between runs. Empty if the user has no home folder.
std::filesystem::path user_state_folder();

}  // namespace mote::platform
