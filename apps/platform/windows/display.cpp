#include "platform/display.hpp"

namespace mote::platform {

bool has_display() { return true; }

}  // namespace mote::platform
