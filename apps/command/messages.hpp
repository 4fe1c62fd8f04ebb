// Warnings and progress, on stderr.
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

/// Warns if the adapter is a software rasteriser.
void warn_if_software(const Gpu& gpu);

/// Reports which emitters have dropped particles, and why.
void warn_about_drops(const EffectInfo& effect, const std::vector<EmitterCounts>& counts);
void warn_about_drops(const DrawStats& stats);

/// Explains why an image at this time has no particles.
void warn_no_particles(const EffectInfo& effect, const std::vector<EmitterCounts>& counts, double time);

/// A progress bar with the time left. It appears only on a terminal, and only after a second.
class Progress {
public:
  Progress();
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress();

  void show(double fraction_done);

private:
  static void clear_line();

  std::chrono::steady_clock::time_point next_update_;
  std::unique_ptr<indicators::ProgressBar> bar_;
  std::optional<ExitHook> clear_on_exit_;
};

}  // namespace mote::app
