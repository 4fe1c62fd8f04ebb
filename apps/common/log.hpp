#pragma once

#include <fmt/format.h>

#include <cstdio>
#include <string>
#include <utility>

#include "common/error.hpp"

namespace mote::app {

/// Unlike `fmt::print`, it does not throw if stderr is closed or full: a lost message is no reason to stop working.
template <class... Args>
void print_stderr(fmt::format_string<Args...> format, Args&&... args) {
  const std::string text = fmt::format(format, std::forward<Args>(args)...);
  std::fwrite(text.data(), 1, text.size(), stderr);
}

/// Throws if it cannot be written. `fmt::print` formats straight into the stream's buffer, and overruns that when a
/// flush fails.
template <class... Args>
void print_stdout(fmt::format_string<Args...> format, Args&&... args) {
  const std::string text = fmt::format(format, std::forward<Args>(args)...);
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size()) fail("cannot write to standard output");
}

}  // namespace mote::app
