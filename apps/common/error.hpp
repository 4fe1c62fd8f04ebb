#pragma once

#include <fmt/format.h>

#include <stdexcept>
#include <utility>

#include "mote/result.hpp"

namespace mote::app {

/// Bad input, or a failure. Its text is whole lines, ready to print.
struct Error : std::runtime_error {
  explicit Error(const Diagnostics& list)
      : std::runtime_error((list.front().file.empty() ? "mote: " : "") + to_string(list)), problems(list) {}

  Diagnostics problems;
};

/// A wrong command line.
struct UsageError : Error {
  using Error::Error;
};

template <class Kind = Error, class... Args>
[[noreturn]] void fail(fmt::format_string<Args...> format, Args&&... args) {
  throw Kind({{.message = fmt::format(format, std::forward<Args>(args)...)}});
}

template <class T>
T unwrap(Result<T> result) {
  if (!result) throw Error(result.problems());
  return *std::move(result);
}

}  // namespace mote::app
