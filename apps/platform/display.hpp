#pragma once

namespace mote::platform {

/// Whether a window could be opened. It needs no window library, so that the headless program can ask.
bool has_display();

}  // namespace mote::platform
