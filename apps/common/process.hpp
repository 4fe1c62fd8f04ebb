#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "common/exit_hook.hpp"

struct reproc_t;

namespace mote::app {

/// A child process that is fed through its standard input. It is found on PATH, and no shell sees its arguments. Its
/// failures are thrown with its output. If it is still running, the destructor and `exit_now` kill it.
class Process {
public:
  /// How it is ended early: at once, or first with a signal, so that it can remove its unfinished files.
  enum class Stop : std::uint8_t { kill, interrupt };

  explicit Process(const std::vector<std::string>& arguments, Stop stop = Stop::kill);
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  void write(std::span<const std::uint8_t> bytes);

  /// Closes its input and waits for it. Fails unless it exits with 0 and has printed nothing.
  void finish();

  /// Safe while another thread writes.
  void kill() const;

  // For a caller that cannot wait, in place of `finish`.
  void close_input();
  void interrupt() const;
  /// Appends what it has printed since the last call. Returns its exit status once it has ended.
  std::optional<int> read_output(std::string& output);

private:
  /// Waits briefly for one of reproc's `events`, and meanwhile collects output so that the child never blocks on it.
  /// Returns the events that occurred, which may be none.
  int poll(int events);
  void read_remaining_output();
  [[noreturn]] void throw_error(std::string_view what);

  std::string name_;
  std::string output_;
  std::unique_ptr<reproc_t, reproc_t* (*)(reproc_t*)> handle_;
  std::optional<ExitHook> kill_on_exit_;
};

}  // namespace mote::app
