// What the commands say on stderr while they work.
#pragma once

#include <chrono>
#include <memory>
#include <optional>
#include <vector>

#include "common/exit_hook.hpp"
#include "common/gpu.hpp"

namespace indicators {
class ProgressBar;
}

namespace mote::app {

/// Says so when the CPU stands in for a GPU.
void mention_software(const Gpu& gpu);

/// Says which emitters have dropped particles, and why.
void mention_drops(const EffectInfo& effect, const std::vector<EmitterCounts>& counts);

/// Says why a picture at this time has no particles.
void mention_emptiness(const std::vector<EmitterCounts>& counts, double time);

/// A bar with the time left, on a terminal, for work that turns out to take a while.
class Progress {
public:
  Progress();
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress();

  void show(double share_done);

private:
  static void clear_line();

  std::chrono::steady_clock::time_point next_update_;
  std::unique_ptr<indicators::ProgressBar> bar_;
  std::optional<ExitHook> clear_on_exit_;
};

}  // namespace mote::app
