// Inside the library a problem is thrown as a Failure. The public API turns it into a Result.
#pragma once

#include <fmt/format.h>

#include <exception>
#include <string>
#include <type_traits>
#include <utility>

#include "mote/result.hpp"

namespace mote {

struct Failure : std::exception {
  explicit Failure(Diagnostics list) : problems(std::move(list)) {}
  [[nodiscard]] const char* what() const noexcept override { return problems.front().message.c_str(); }

  Diagnostics problems;
};

/// Type-erased like fmt::vformat, so that `fail` is not compiled again for each list of argument types.
[[noreturn]] void vfail(fmt::string_view format, fmt::format_args args);

template <class... Args>
[[noreturn]] void fail(fmt::format_string<Args...> format, Args&&... args) {
  vfail(format.get(), fmt::make_format_args(args...));
}

/// The inverse of `attempt`, for code that calls the public API.
template <class T>
T value_of(Result<T> result) {
  if (!result) throw Failure(result.problems());
  return *std::move(result);
}

/// Inside a handler: the problems of the exception that it caught.
Diagnostics caught_problems();

/// Runs `work` at the API boundary, where nothing may be thrown.
template <class Work, class T = std::invoke_result_t<Work>>
std::conditional_t<std::is_void_v<T>, Result<>, Result<T>> attempt(Work&& work) {
  try {
    if constexpr (std::is_void_v<T>) {
      std::forward<Work>(work)();
      return {};
    } else {
      return std::forward<Work>(work)();
    }
  } catch (const std::exception&) {
    return caught_problems();
  }
}

}  // namespace mote
