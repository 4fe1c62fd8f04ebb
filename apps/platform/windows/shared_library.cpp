#include "platform/shared_library.hpp"

#include <windows.h>

namespace mote::platform {

void* load_library(const std::string& name, int abi_version) {
  // As Meson, CMake, MinGW and assimp's own build name their DLLs.
  const std::string versioned = name + "-" + std::to_string(abi_version);
  for (const std::string& stem : {versioned, name, "lib" + versioned, name + "-vc143-mt"}) {
    if (HMODULE library = LoadLibraryA((stem + ".dll").c_str())) return library;
  }
  return nullptr;
}

void* load_dependency(void* /*library*/, const std::string& name, int abi_version) {
  return load_library(name, abi_version);
}

void* find_function(void* library, const char* name) {
  return reinterpret_cast<void*>(GetProcAddress(static_cast<HMODULE>(library), name));
}

}  // namespace mote::platform
