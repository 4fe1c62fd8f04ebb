#include "platform/signals.hpp"

#include <windows.h>

#include <atomic>
#include <cstdlib>
#include <thread>

namespace mote::platform {
namespace {

std::atomic<void (*)()> interrupt_handler;

BOOL WINAPI on_console_event(DWORD event) {
  interrupt_handler.load()();
  // After any other event, Windows ends the process when this returns. It has its own thread, so it can wait for the
  // cleanup.
  if (event != CTRL_C_EVENT && event != CTRL_BREAK_EVENT) Sleep(INFINITE);
  return TRUE;
}

}  // namespace

void set_interrupt_handler(void (*handler)()) {
  interrupt_handler = handler;
  SetConsoleCtrlHandler(on_console_event, TRUE);
  // A process that reproc starts, as the viewer is, begins with Ctrl-C disabled.
  SetConsoleCtrlHandler(nullptr, FALSE);
}

void kill_self_after(std::chrono::seconds delay) {
  std::thread([delay] {
    std::this_thread::sleep_for(delay);
    TerminateProcess(GetCurrentProcess(), EXIT_FAILURE);
  }).detach();
}

}  // namespace mote::platform
