#include "platform/spawn.hpp"

#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>

namespace mote::platform {
namespace {

rlimit own_descriptor_limit;

}  // namespace

std::vector<std::string> prepare_to_spawn(std::vector<std::string> arguments) {
  // reproc tries to close every descriptor up to the limit, and fails if that is over 2^20, as in some containers.
  constexpr rlim_t max_descriptors = 8192;
  getrlimit(RLIMIT_NOFILE, &own_descriptor_limit);
  rlimit limit = own_descriptor_limit;
  limit.rlim_cur = std::min(limit.rlim_cur, max_descriptors);
  setrlimit(RLIMIT_NOFILE, &limit);

  // reproc resets the child's signals, so a hangup would end the child of a program that runs under nohup.
  struct sigaction hangup{};
  sigaction(SIGHUP, nullptr, &hangup);
  if (hangup.sa_handler == SIG_IGN) arguments.insert(arguments.begin(), "nohup");
  return arguments;
}

void restore_after_spawn() { setrlimit(RLIMIT_NOFILE, &own_descriptor_limit); }

std::error_code exec(const std::filesystem::path& program, char** argv) {
  execv(program.c_str(), argv);
  return {errno, std::generic_category()};
}

}  // namespace mote::platform
