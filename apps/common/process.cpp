#include "common/process.hpp"

// The C API, whose Windows DLL suits both MSVC and MinGW. That of reproc++ suits only the compiler that built it.
#include <reproc/reproc.h>

#include <algorithm>
#include <array>
#include <system_error>

#include "common/error.hpp"
#include "common/interrupt.hpp"
#include "platform/spawn.hpp"

namespace mote::app {
namespace {

constexpr int poll_milliseconds = 50;
constexpr std::size_t max_output_bytes = 2000;

/// It waits too, or the child could create a file again after that has been removed. The wait is bounded because reproc
/// also waits for any grandchild.
constexpr reproc_stop_actions kill_and_wait{.first = {REPROC_STOP_KILL, 500}};

constexpr reproc_stop_actions interrupt_and_wait{.first = {REPROC_STOP_TERMINATE, 1500}, .second = kill_and_wait.first};

}  // namespace

Process::Process(const std::vector<std::string>& arguments, Stop stop)
    : name_(arguments.front()), handle_(reproc_new(), reproc_destroy) {
  if (!handle_) fail("out of memory");
  const auto held = ExitHook::lock();
  const std::vector<std::string> prepared = platform::prepare_to_spawn(arguments);
  std::vector<const char*> argv(prepared.size() + 1);
  std::ranges::transform(prepared, argv.begin(), [](const std::string& argument) { return argument.c_str(); });
  const reproc_stop_actions actions = stop == Stop::kill ? kill_and_wait : interrupt_and_wait;
  const reproc_options options{
      .redirect = {.err = {.type = REPROC_REDIRECT_STDOUT}}, .stop = actions, .nonblocking = true};

  const int result = reproc_start(handle_.get(), argv.data(), options);
  platform::restore_after_spawn();
  if (result < 0) {
    const std::error_code error(-result, std::system_category());
    if (error == std::errc::no_such_file_or_directory) fail("this format needs {}, which is not on PATH", name_);
    fail("cannot start {}: {}", name_, error.message());
  }
  kill_on_exit_.emplace([handle = handle_.get(), actions] { reproc_stop(handle, actions); });
}

Process::~Process() {
  const auto held = ExitHook::lock();
  kill_on_exit_.reset();
  reproc_close(handle_.get(), REPROC_STREAM_IN);
  handle_.reset();
}

void Process::kill() const {
  const auto held = ExitHook::lock();
  reproc_kill(handle_.get());
}

void Process::close_input() { reproc_close(handle_.get(), REPROC_STREAM_IN); }

void Process::interrupt() const {
  const auto held = ExitHook::lock();
  reproc_terminate(handle_.get());
}

std::optional<int> Process::read_output(std::string& output) {
  const auto held = ExitHook::lock();
  const int status = reproc_wait(handle_.get(), 0);
  std::array<std::uint8_t, 4096> buffer{};
  for (int count = 0; (count = reproc_read(handle_.get(), REPROC_STREAM_OUT, buffer.data(), buffer.size())) > 0;)
    output.append(buffer.begin(), buffer.begin() + count);
  return status != REPROC_ETIMEDOUT ? std::optional(status) : std::nullopt;
}

int Process::poll(int events) {
  reproc_event_source source{.process = handle_.get(), .interests = events | REPROC_EVENT_OUT};
  // A signal makes it return an error, which is like a timeout here. EPIPE means that nothing is left to wait for.
  const int ready = reproc_poll(&source, 1, poll_milliseconds);
  if (ready <= 0) return ready == REPROC_EPIPE ? events : 0;
  if ((source.events & REPROC_EVENT_OUT) != 0) {
    std::array<std::uint8_t, 4096> buffer{};
    const int count = std::max(reproc_read(handle_.get(), REPROC_STREAM_OUT, buffer.data(), buffer.size()), 0);
    output_.append(buffer.begin(), buffer.begin() + count);
    output_.resize(std::min(output_.size(), max_output_bytes));
  }
  return source.events;
}

void Process::read_remaining_output() {
  while (output_.size() < max_output_bytes && poll(0) != 0) continue;
}

void Process::write(std::span<const std::uint8_t> bytes) {
  while (!bytes.empty()) {
    if ((poll(REPROC_EVENT_IN) & REPROC_EVENT_IN) == 0) continue;
    const int written = reproc_write(handle_.get(), bytes.data(), bytes.size());
    if (written == REPROC_EWOULDBLOCK) continue;
    if (written < 0) throw_error("ended early");
    bytes = bytes.subspan(static_cast<std::size_t>(written));
  }
}

void Process::finish() {
  close_input();
  while ((poll(REPROC_EVENT_EXIT) & REPROC_EVENT_EXIT) == 0) check_interrupt();
  check_interrupt();
  read_remaining_output();
  const int status = [&] {
    // The exit hook waits too, and reproc allows only one thread to.
    const auto held = ExitHook::lock();
    return reproc_wait(handle_.get(), REPROC_INFINITE);
  }();
  // ffmpeg can exit with 0 after it has failed to write. It prints nothing unless something is wrong.
  if (status != 0 || !output_.empty()) throw_error("failed");
}

void Process::throw_error(std::string_view what) {
  read_remaining_output();
  output_.erase(output_.find_last_not_of("\r\n") + 1);
  fail("{} {}{}{}", name_, what, output_.empty() ? "" : ": ", output_);
}

}  // namespace mote::app
