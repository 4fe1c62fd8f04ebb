#include "command/messages.hpp"

#include <algorithm>
#include <indicators/progress_bar.hpp>
#include <iostream>

#include "common/log.hpp"
#include "common/play_options.hpp"
#include "platform/stdio.hpp"

namespace mote::app {

using namespace std::chrono_literals;

void warn_if_software(const Gpu& gpu) {
  if (gpu.adapter().is_software()) print_stderr("mote: running on the CPU, with {}\n", gpu.adapter().name);
}

void warn_about_drops(const EffectInfo& effect, const std::vector<EmitterCounts>& counts) {
  for (const std::string& warning : drop_warnings(effect, counts)) print_stderr("mote: {}\n", warning);
}

void warn_about_drops(const DrawStats& stats) {
  if (stats.dropped_fraction > 0)
    print_stderr("mote: {} (up to {:.0f}% left out)\n", thinned_warning, 100 * stats.dropped_fraction);
}

void warn_no_particles(const EffectInfo& effect, const std::vector<EmitterCounts>& counts, double time) {
  std::string reason = "none has been born yet. Births come from an emitter's rate and bursts";
  if (std::ranges::any_of(counts, &EmitterCounts::spawned)) {
    reason = "all have died, so try an earlier --time";
  } else if (effect.emitters.empty()) {
    reason = "every emitter has enabled = false";
  } else if (!effect.inputs.empty()) {
    reason = fmt::format("only a host can set the input '{}', so name a file in its place", effect.inputs[0].name);
  }
  print_stderr("mote: no particle is alive at {} s; {}\n", time, reason);
}

Progress::Progress() : next_update_(std::chrono::steady_clock::now() + 1s) {}

Progress::~Progress() {
  if (bar_) clear_line();
}

void Progress::clear_line() { print_stderr("\r\033[K"); }

void Progress::show(double fraction_done) {
  namespace option = indicators::option;
  constexpr std::size_t resolution = 1000;
  const auto now = std::chrono::steady_clock::now();
  if (now < next_update_ || !platform::stderr_is_terminal()) return;
  next_update_ = now + 100ms;
  if (!bar_) {
    bar_ = std::make_unique<indicators::ProgressBar>(option::BarWidth{40}, option::MaxProgress{resolution},
                                                     option::ShowPercentage{true}, option::ShowRemainingTime{true},
                                                     option::Stream{std::cerr});
    clear_on_exit_.emplace(clear_line);
  }
  bar_->set_progress(std::min(static_cast<std::size_t>(fraction_done * resolution), resolution - 1));
}

}  // namespace mote::app
