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
  for (std::size_t i = 0; i < counts.size(); ++i) {
    const EmitterInfo& emitter = effect.emitters[i];
    if (counts[i].overflowed > 0) {
      print_stderr("mote: emitter {:?} dropped {} birth{} {}; its capacity is {}\n", emitter.name, counts[i].overflowed,
                   counts[i].overflowed > 1 ? "s" : "",
                   counts[i].had_too_many_events ? "past the limits on events in one step, or because it was full"
                                                 : "because it was full",
                   emitter.capacity);
    }
    if (counts[i].invalid > 0) {
      print_stderr("mote: emitter {:?} dropped {} particle{} whose values were NaN or infinite\n", emitter.name,
                   counts[i].invalid, counts[i].invalid > 1 ? "s" : "");
    }
    if (counts[i].was_crowded) print_stderr("mote: emitter {:?} {}\n", emitter.name, subsampled_warning);
    if (counts[i].was_softened) print_stderr("mote: emitter {:?} {}\n", emitter.name, softened_warning);
  }
}

void warn_about_drops(const DrawStats& stats) {
  if (stats.dropped_fraction > 0)
    print_stderr("mote: {} (up to {:.0f}% left out)\n", thinned_warning, 100 * stats.dropped_fraction);
}

void warn_no_particles(const std::vector<EmitterCounts>& counts, double time) {
  print_stderr("mote: no particle is alive at {} s; {}\n", time,
               std::ranges::any_of(counts, &EmitterCounts::spawned)
                   ? "all have died, so try an earlier --time"
                   : "none has been born yet. Births come from an emitter's rate and bursts");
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
