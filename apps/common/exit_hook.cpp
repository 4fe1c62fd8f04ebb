#include "common/exit_hook.hpp"

#include <cstdlib>
#include <exception>
#include <utility>
#include <vector>

#include "common/log.hpp"

namespace mote::app {
namespace {

struct HookRegistry {
  std::recursive_mutex mutex;
  std::vector<ExitHook*> hooks;
};

/// Never destroyed, since the watchdog thread may use it while `main` returns.
HookRegistry& hook_registry() {
  static auto* const registry = new HookRegistry;
  return *registry;
}

}  // namespace

ExitHook::ExitHook(std::function<void()> cleanup) : cleanup_(std::move(cleanup)) {
  const auto held = lock();
  hook_registry().hooks.push_back(this);
}

ExitHook::~ExitHook() {
  const auto held = lock();
  std::erase(hook_registry().hooks, this);
}

std::unique_lock<std::recursive_mutex> ExitHook::lock() { return std::unique_lock(hook_registry().mutex); }

void ExitHook::run_all() {
  // Left locked, so that no other thread starts a file after the cleanup.
  hook_registry().mutex.lock();
  for (std::vector<ExitHook*>& hooks = hook_registry().hooks; !hooks.empty();) {
    const ExitHook* hook = hooks.back();
    hooks.pop_back();
    try {
      hook->cleanup_();
    } catch (const std::exception& error) {
      print_stderr("{}", error.what());
    }
  }
}

void exit_now(std::string_view message, int status) {
  ExitHook::run_all();
  print_stderr("{}", message);
  std::_Exit(status);
}

}  // namespace mote::app
