// What `mote` and `mote-view` share: one command line, and one way of ending.
#pragma once

#include "command/messages.hpp"
#include "command/request.hpp"

namespace mote::app {

/// Reads the command line and calls `run`. Prints any failure, and returns the exit status.
int run_program(int argc, char** argv, const std::function<int(const Request&)>& run);

}  // namespace mote::app
