// Ctrl-C as an error, so that files that are half written are taken away on the way out.
#pragma once

#include <string_view>

#include "common/exit_hook.hpp"

namespace mote::app {

/// From now on SIGINT, SIGTERM and SIGHUP are only noted. If the program has not ended a second after one, as when it
/// waits for a shader that never returns, a watchdog thread calls `exit_now` with these arguments. Call it once.
void note_interrupts(std::string_view message = "mote: interrupted\n", int status = exit_failure);

bool is_interrupted();

/// Fails if one has come.
void check_interrupt();

}  // namespace mote::app
