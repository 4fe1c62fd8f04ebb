#include "platform/signals.hpp"

#include <unistd.h>

#include <atomic>
#include <csignal>

namespace mote::platform {
namespace {

std::atomic<void (*)()> interrupt_handler;

}  // namespace

void set_interrupt_handler(void (*handler)()) {
  interrupt_handler = handler;
  struct sigaction action{};
  action.sa_handler = [](int) { interrupt_handler.load()(); };
  action.sa_flags = SA_RESTART;
  for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
    struct sigaction previous{};
    sigaction(number, &action, &previous);
    // Under nohup, SIGHUP must stay ignored.
    if (number == SIGHUP && previous.sa_handler == SIG_IGN) sigaction(number, &previous, nullptr);
  }
}

void kill_self_after(std::chrono::seconds delay) { alarm(static_cast<unsigned>(delay.count())); }

}  // namespace mote::platform
