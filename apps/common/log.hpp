#pragma once

#include <fmt/format.h>

#include <cstdio>
#include <string>
#include <utility>

namespace mote::app {

/// Unlike `fmt::print`, it does not throw if stderr is closed or full: a lost message is no reason to stop working.
template <class... Args>
void print_stderr(fmt::format_string<Args...> format, Args&&... args) {
  const std::string text = fmt::format(format, std::forward<Args>(args)...);
  std::fwrite(text.data(), 1, text.size(), stderr);
}

}  // namespace mote::app
