#include "common/interrupt.hpp"

#include <atomic>
#include <chrono>
#include <string>
#include <thread>

#include "common/error.hpp"
#include "platform/signals.hpp"

namespace mote::app {
namespace {

std::atomic<bool> interrupted;
std::atomic<void (*)()> host_check;

void on_interrupt() {
  // This ends the process if even the exit hooks block, as on a file server that has gone.
  if (!interrupted.exchange(true)) platform::kill_self_after(std::chrono::seconds(2));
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
  platform::set_interrupt_handler(on_interrupt);
}

void set_interrupt_check(void (*check)()) { host_check = check; }

bool is_interrupted() { return interrupted; }

void check_interrupt() {
  if (interrupted) fail("interrupted");
  if (const auto check = host_check.load()) check();
}

}  // namespace mote::app
