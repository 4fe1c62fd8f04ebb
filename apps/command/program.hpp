// What `mote` and `mote-view` share: argument parsing and error handling.
#pragma once

#include "command/messages.hpp"
#include "command/request.hpp"

namespace mote::app {

/// Reads the command line and calls `run`. Prints any failure, and returns the exit status.
int run_program(int argc, char** argv, const std::function<int(const Request&)>& run);

}  // namespace mote::app
