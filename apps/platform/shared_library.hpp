// Shared libraries that are loaded on first use, where linking to them would slow every start.
#pragma once

#include <string>

namespace mote::platform {

/// By its name with no prefix or suffix, and its ABI version: `("cairo", 2)` is libcairo.so.2 on Linux. It is looked
/// for where the program's other libraries are, and is never unloaded. Null if it cannot be loaded.
void* load_library(const std::string& name, int abi_version);

/// Where to find the functions of a library that a loaded one links to, whatever a package has renamed it to.
void* load_dependency(void* library, const std::string& name, int abi_version);

/// Null if the library has no such function.
void* find_function(void* library, const char* name);

}  // namespace mote::platform
