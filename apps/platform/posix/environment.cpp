#include "platform/environment.hpp"

namespace mote::platform {

void set_env(const char* name, const std::string& value) {
  if (value.empty()) {
    unsetenv(name);
  } else {
    setenv(name, value.c_str(), 1);
  }
}

}  // namespace mote::platform
