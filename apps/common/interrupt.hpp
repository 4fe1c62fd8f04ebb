// Ctrl-C as an error, so that files that are half written are taken away on the way out.
#pragma once

namespace mote::app {

/// From now on SIGINT, SIGTERM and SIGHUP are only noted. Another, a moment later, ends the program at once.
void note_interrupts();

/// Fails if one has come.
void check_interrupt();

}  // namespace mote::app
