#include "common/interrupt.hpp"

#include <unistd.h>

#include <atomic>
#include <csignal>
#include <ctime>

#include "common/error.hpp"

namespace mote::app {
namespace {

std::atomic<std::time_t> interrupted_at;

/// One request can arrive twice, from a parent and through the process group.
void note(int /*signal*/) {
  std::time_t first = 0;
  if (!interrupted_at.compare_exchange_strong(first, std::time(nullptr)) && std::time(nullptr) > first + 1) _exit(1);
}

}  // namespace

void note_interrupts() {
  struct sigaction noting{};
  noting.sa_handler = note;
  noting.sa_flags = SA_RESTART;
  for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
    // As nohup leaves it.
    struct sigaction before{};
    sigaction(number, &noting, &before);
    if (number == SIGHUP && before.sa_handler == SIG_IGN) sigaction(number, &before, nullptr);
  }
}

void check_interrupt() {
  if (interrupted_at != 0) fail("interrupted");
}

}  // namespace mote::app
