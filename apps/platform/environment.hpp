// Environment variables. An empty one counts as unset, since Windows cannot tell the two apart.
#pragma once

#include <cstdlib>
#include <string>

namespace mote::platform {

inline std::string get_env(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

/// An empty value removes the variable.
void set_env(const char* name, const std::string& value);

}  // namespace mote::platform
