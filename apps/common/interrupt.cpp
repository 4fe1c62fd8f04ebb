#include "common/interrupt.hpp"

#include <unistd.h>

#include <atomic>
#include <chrono>
#include <csignal>
#include <string>
#include <thread>

#include "common/error.hpp"

namespace mote::app {
namespace {

std::atomic<bool> interrupted;

void on_interrupt(int /*signal*/) {
  // SIGALRM ends the process if even the exit hooks block, as on a file server that has gone.
  if (!interrupted.exchange(true)) alarm(2);
}

}  // namespace

void install_interrupt_handler(std::string_view message, int status) {
  std::thread([text = std::string(message), status] {
    using namespace std::chrono_literals;
    // A signal handler may not notify a condition variable.
    while (!interrupted) std::this_thread::sleep_for(100ms);
    std::this_thread::sleep_for(900ms);
    exit_now(text, status);
  }).detach();

  struct sigaction noting{};
  noting.sa_handler = on_interrupt;
  noting.sa_flags = SA_RESTART;
  for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
    // As nohup leaves it.
    struct sigaction before{};
    sigaction(number, &noting, &before);
    if (number == SIGHUP && before.sa_handler == SIG_IGN) sigaction(number, &before, nullptr);
  }
}

bool is_interrupted() { return interrupted; }

void check_interrupt() {
  if (interrupted) fail("interrupted");
}

}  // namespace mote::app
