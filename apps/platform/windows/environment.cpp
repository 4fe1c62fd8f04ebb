#include "platform/environment.hpp"

namespace mote::platform {

void set_env(const char* name, const std::string& value) { _putenv_s(name, value.c_str()); }

}  // namespace mote::platform
