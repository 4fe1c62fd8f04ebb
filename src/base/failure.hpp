// Inside the library a problem is thrown as a Failure. The public API turns it into a Result.
#pragma once

#include <fmt/format.h>

#include <exception>
#include <new>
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

template <class... Args>
[[noreturn]] void fail(fmt::format_string<Args...> format, Args&&... args) {
  throw Failure({{.message = fmt::format(format, std::forward<Args>(args)...)}});
}

/// The inverse of `attempt`, for code that calls the public API.
template <class T>
T value_of(Result<T> result) {
  if (!result) throw Failure(result.problems());
  return *std::move(result);
}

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
  } catch (Failure& failure) {
    return std::move(failure.problems);
  } catch (const std::bad_alloc&) {
    return Diagnostics{{.message = "out of memory"}};
  } catch (const std::exception& error) {
    return Diagnostics{{.message = error.what()}};
  }
}

}  // namespace mote
