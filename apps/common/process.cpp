#include "common/process.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <csignal>
#include <thread>

#include "common/error.hpp"
#include "common/interrupt.hpp"

namespace mote::app {

Process::Process(std::vector<std::string> words) : name_(words.front()), said_(std::tmpfile(), std::fclose) {
  std::array<int, 2> ends{};
  if (!said_ || pipe2(ends.data(), O_CLOEXEC) != 0)
    fail("cannot start {}: {}", name_, std::generic_category().message(errno));
  input_.reset(fdopen(ends[1], "wb"));
  std::vector<char*> pointers(words.size() + 1);
  std::ranges::transform(words, pointers.begin(), [](std::string& word) { return word.data(); });

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, ends[0], STDIN_FILENO);
  for (const int stream : {STDOUT_FILENO, STDERR_FILENO})
    posix_spawn_file_actions_adddup2(&actions, fileno(said_.get()), stream);
  const auto held = ExitHook::lock();
  const int error = posix_spawnp(&id_, pointers[0], &actions, nullptr, pointers.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  close(ends[0]);
  if (error == ENOENT) fail("this format needs {}, which is not on PATH", name_);
  if (error != 0) fail("cannot start {}: {}", name_, std::generic_category().message(error));
  // It is waited for too, or it could create its output again after that has been removed.
  end_on_exit_.emplace([id = id_] {
    ::kill(id, SIGKILL);
    waitpid(id, nullptr, 0);
  });
}

Process::~Process() {
  kill();
  while (!reap()) std::this_thread::sleep_for(std::chrono::milliseconds(1));
}

bool Process::reap() {
  // Once it is reaped its id may be another process's, so the hook must go at the same moment.
  const auto held = ExitHook::lock();
  if (id_ != 0 && waitpid(id_, &ending_, WNOHANG) == 0) return false;
  id_ = 0;
  end_on_exit_.reset();
  return true;
}

void Process::kill() const {
  if (id_ != 0) ::kill(id_, SIGKILL);
}

void Process::write(std::span<const std::uint8_t> bytes) {
  if (std::fwrite(bytes.data(), 1, bytes.size(), input_.get()) != bytes.size() || std::fflush(input_.get()) != 0)
    throw_error("ended early");
}

void Process::finish() {
  using namespace std::chrono_literals;
  input_.reset();
  for (; !reap(); std::this_thread::sleep_for(5ms)) check_interrupt();
  check_interrupt();
  // ffmpeg can end with 0 after it has failed to write. It says nothing unless something is wrong.
  if (ending_ != 0 || lseek(fileno(said_.get()), 0, SEEK_END) > 0) throw_error("failed");
}

void Process::throw_error(std::string_view how) const {
  std::string said(2000, '\0');
  said.resize(static_cast<std::size_t>(std::max<ssize_t>(pread(fileno(said_.get()), said.data(), said.size(), 0), 0)));
  said.erase(said.find_last_not_of('\n') + 1);
  fail("{} {}{}{}", name_, how, said.empty() ? "" : ": ", said);
}

}  // namespace mote::app
