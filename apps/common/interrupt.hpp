// Turns Ctrl-C into an exception, so that unwinding removes partly written files.
#pragma once

#include <string_view>

#include "common/exit_hook.hpp"

namespace mote::app {

/// From now on a request to stop, such as Ctrl-C, only sets a flag. If the program has not ended a second after one, as
/// when it waits for a shader that never returns, a watchdog thread calls `exit_now` with these arguments. Call it
/// once.
void install_interrupt_handler(std::string_view message = "mote: interrupted\n", int status = exit_failure);

/// For a host that handles signals itself, as Python does: `check_interrupt` then calls this too, which may throw.
void set_interrupt_check(void (*check)());

bool is_interrupted();

/// Throws if the flag is set.
void check_interrupt();

}  // namespace mote::app
