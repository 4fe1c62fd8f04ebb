#include "platform/display.hpp"

#include "platform/environment.hpp"

namespace mote::platform {

bool has_display() { return !get_env("DISPLAY").empty() || !get_env("WAYLAND_DISPLAY").empty(); }

}  // namespace mote::platform
