#include "platform/shared_library.hpp"

#include <dlfcn.h>

namespace mote::platform {

void* load_library(const std::string& name, int abi_version) {
#ifdef __APPLE__
  const std::string file = "lib" + name + "." + std::to_string(abi_version) + ".dylib";
#else
  const std::string file = "lib" + name + ".so." + std::to_string(abi_version);
#endif
  return dlopen(file.c_str(), RTLD_LAZY | RTLD_LOCAL);
}

// dlsym searches a library's dependencies too.
void* load_dependency(void* library, const std::string& /*name*/, int /*abi_version*/) { return library; }

void* find_function(void* library, const char* name) { return dlsym(library, name); }

}  // namespace mote::platform
