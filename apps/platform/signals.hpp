// Requests to stop the process.
#pragma once

#include <chrono>

namespace mote::platform {

/// Calls `handler` on SIGINT, SIGTERM and SIGHUP, or on Ctrl-C, Ctrl-Break and the closing of a Windows console. It
/// must be async-signal-safe.
void set_interrupt_handler(void (*handler)());

/// Ends the process after this long, whatever its threads are blocked on. An interrupt handler may call it.
void kill_self_after(std::chrono::seconds delay);

}  // namespace mote::platform
