// The commands that need no window.
#pragma once

#include <string>

#include "command/request.hpp"

namespace mote::app {

void render(const Request& request);
void simulate(const Request& request);
void bench(const Request& request);
void info(const Request& request);
void new_effect(const Request& request);

/// False if any effect has a problem.
bool check(const Request& request);

/// Of effect files.
std::string json_schema();

}  // namespace mote::app
