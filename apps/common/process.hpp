#pragma once

#include <sys/types.h>

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "common/exit_hook.hpp"
#include "common/files.hpp"

namespace mote::app {

/// A program that is fed through its standard input. No shell sees its words. Its failures are thrown with what it
/// said.
class Process {
public:
  explicit Process(std::vector<std::string> words);
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  void write(std::span<const std::uint8_t> bytes);

  /// Ends its input, and waits for it to end well.
  void finish();

  /// Safe while another thread writes.
  void kill() const;

private:
  /// False while it runs.
  bool reap();
  [[noreturn]] void throw_error(std::string_view how) const;

  std::string name_;
  File input_{nullptr, std::fclose};
  File said_{nullptr, std::fclose};
  pid_t id_ = 0;  ///< 0 once it has been waited for.
  int ending_ = -1;
  std::optional<ExitHook> end_on_exit_;
};

}  // namespace mote::app
