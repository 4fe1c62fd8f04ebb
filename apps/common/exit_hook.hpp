// Ending the process without unwinding the stack, which a hung shader or a lost device makes impossible.
#pragma once

#include <functional>
#include <mutex>
#include <string_view>

namespace mote::app {

inline constexpr int exit_failure = 1;

/// Cleanup that `exit_now` does in place of a destructor. It may run on any thread while the others go on, so it should
/// hold copies of what it needs.
class ExitHook {
public:
  explicit ExitHook(std::function<void()> cleanup);
  ExitHook(const ExitHook&) = delete;
  ExitHook& operator=(const ExitHook&) = delete;
  ~ExitHook();

  /// No hook runs while this is held, so that a file or a process can be created together with its hook.
  [[nodiscard]] static std::unique_lock<std::recursive_mutex> lock();

  /// Runs each hook once, newest first. The process must then end: other threads block if they touch a hook.
  static void run_all();

private:
  std::function<void()> cleanup_;
};

/// Runs the hooks, prints `message` on stderr, and ends the process.
[[noreturn]] void exit_now(std::string_view message, int status = exit_failure);

}  // namespace mote::app
