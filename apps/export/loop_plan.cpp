#include "export/loop_plan.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <optional>
#include <utility>

namespace mote::app {
namespace {

// Each period that a particle outlives the loop by costs an instance. One that outlives it by more than these limits
// counts as never dying.
constexpr double max_wrapped_seconds = 30;
constexpr double max_wrapped_periods = 128;
/// A long loop wraps at least this often, whatever the seconds.
constexpr double min_wrapped_periods = 2;

using Counts = std::vector<EmitterCounts>;

class LoopPlanner {
public:
  LoopPlanner(OfflinePlayer& player, LoopSpan span)
      : player_(player),
        emitters_(player.info().emitters),
        span_(span),
        max_periods_(1 + static_cast<int>(std::clamp(std::ceil(max_wrapped_seconds / span.period), min_wrapped_periods,
                                                     max_wrapped_periods))),
        states_(emitters_.size()) {}

  LoopPlan plan() {
    run_unfiltered();
    // A change to one emitter changes the births of its descendants. Each changes at most twice, so this ends.
    for (std::vector<State> before; std::exchange(before, states_) != states_;) {
      const Counts at_end = run_wrapped();
      if (before == states_) keep_earlier_births(at_end);
      if (before == states_) wrap_earlier_births(at_end);
    }
    plan_.wrapped = filters(/*shows_faded=*/false);
    plan_.faded = filters(/*shows_faded=*/true);
    return std::move(plan_);
  }

private:
  struct State {
    bool is_faded = false;
    bool is_steady = false;       ///< It has births in the loop and in the period after it.
    bool has_old_births = false;  ///< In the warm-up, or over a period before the start.
    bool keeps_earlier = false;   ///< Those born before the start are kept, as nothing wraps round to replace them.

    bool operator==(const State&) const = default;
  };

  /// The emitter, its parent, and so on.
  [[nodiscard]] std::vector<std::size_t> lineage(std::size_t emitter) const {
    std::vector<std::size_t> line;
    for (std::optional at = emitter; at; at = emitters_[*at].parent) line.push_back(*at);
    return line;
  }

  /// The emitter whose births decide which of a wrapped emitter's are in the loop: its highest ancestor that is
  /// reached through wrapped ones. So children are kept or left out with their parents.
  [[nodiscard]] std::size_t source_of(std::size_t emitter) const {
    for (const std::size_t ancestor : lineage(emitter)) {
      if (states_[ancestor].is_faded) break;
      emitter = ancestor;
    }
    return emitter;
  }

  /// Only the faded instances have all the particles of an emitter whose parent wraps. So its descendants fade too.
  void fade(std::size_t emitter) {
    const bool has_wrapped_parent = source_of(emitter) != emitter;
    for (std::size_t other = 0; other < states_.size(); ++other) {
      if (other == emitter || (has_wrapped_parent && std::ranges::count(lineage(other), emitter) > 0))
        states_[other].is_faded = true;
    }
  }

  /// An emitter of the other kind is simulated, and hidden, only if one that is shown descends from it.
  [[nodiscard]] std::vector<EmitterFilter> filters(bool shows_faded) const {
    std::vector<EmitterFilter> all;
    for (std::size_t i = 0; i < states_.size(); ++i) {
      if (states_[i].is_faded != shows_faded) continue;
      all.resize(states_.size(), no_particles);
      for (const std::size_t needed : lineage(i)) {
        EmitterFilter filter{.is_visible = states_[needed].is_faded == shows_faded};
        if (!shows_faded && filter.is_visible && source_of(needed) == needed) {
          if (!states_[needed].keeps_earlier) filter.births_from = span_.start;
          filter.births_until = span_.start + span_.period;
        }
        all[needed] = filter;
      }
    }
    return all;
  }

  Counts counts_after(int periods) {
    player_.advance_to(span_.start + (periods * span_.period));
    return player_.counts();
  }

  void run_unfiltered() {
    const bool has_warm_up = player_.engine().warm_up_info().seconds_left > 0;
    // Counts are of whole steps, and this one ends before the period that precedes the loop.
    const double long_ago = span_.start - span_.period - (1.0 / player_.info().steps_per_second);
    player_.advance_to(std::max(long_ago, 0.0));
    const Counts old = has_warm_up || long_ago >= 0 ? player_.counts() : Counts(emitters_.size());
    const Counts at_start = counts_after(0);
    plan_.counts = counts_after(1);
    const Counts later = counts_after(2);
    for (std::size_t i = 0; i < states_.size(); ++i) {
      const auto births = [i](const Counts& counts) { return counts[i].spawned + counts[i].overflowed; };
      states_[i].is_steady = births(at_start) < births(plan_.counts) && births(plan_.counts) < births(later);
      states_[i].has_old_births = births(old) > 0;
      // Instances do not interact, so a flow of interacting particles cannot be divided among them.
      const bool is_lasting_flow = emitters_[i].interacts && later[i].alive > 0;
      if (is_lasting_flow || emitters_[i].min_lifetime > max_periods_ * span_.period) fade(i);
    }
  }

  /// Plays the wrapped emitters until their particles have died, and fades those whose particles do not. Returns the
  /// counts at the loop's end.
  Counts run_wrapped() {
    const std::vector<EmitterFilter> wrapped = filters(/*shows_faded=*/false);
    if (wrapped.empty()) return Counts(emitters_.size());
    player_.restart(wrapped);
    Counts at_end = counts_after(1);
    plan_.end_period = 1;
    for (Counts counts = at_end;; counts = counts_after(++plan_.end_period)) {
      std::vector<std::size_t> living;
      for (std::size_t i = 0; i < counts.size(); ++i) {
        if (wrapped[i].is_visible && counts[i].alive > 0) living.push_back(i);
      }
      if (!living.empty() && plan_.end_period < max_periods_) continue;
      fade_highest(living);
      // Counts are of a step's end, so some may still be alive at a time within it.
      const double time = span_.start + (plan_.end_period * span_.period);
      if (time - last_step_end(player_.info(), time) > 1e-9) ++plan_.end_period;
      return at_end;
    }
  }

  /// The others may be alive only because their ancestors go on spawning them.
  void fade_highest(const std::vector<std::size_t>& emitters) {
    const auto is_listed = [&](std::size_t emitter) { return std::ranges::count(emitters, emitter) > 0; };
    for (const std::size_t emitter : emitters) {
      if (std::ranges::count_if(lineage(emitter), is_listed) == 1) fade(emitter);
    }
  }

  /// Finds the one-shots, which `--start` may have cut into.
  void keep_earlier_births(const Counts& at_end) {
    std::vector<bool> wraps_round(states_.size());
    for (std::size_t i = 0; i < states_.size(); ++i) {
      if (!states_[i].is_faded && at_end[i].alive > 0) wraps_round[source_of(i)] = true;
    }
    for (std::size_t i = 0; i < states_.size(); ++i) {
      State& state = states_[i];
      const bool may_have_earlier = span_.start > 0 || state.has_old_births;
      if (!state.is_faded && source_of(i) == i && may_have_earlier && !state.is_steady && !wraps_round[i])
        state.keeps_earlier = true;
    }
  }

  /// A one-shot that began before the loop and outlives it must begin again before the loop's end. That cannot be shown
  /// if it began in the warm-up, and would multiply its particles if it began periods ago.
  void wrap_earlier_births(const Counts& at_end) {
    plan_.first_period = 0;
    for (std::size_t i = 0; i < states_.size(); ++i) {
      const State& source = states_[source_of(i)];
      if (states_[i].is_faded || !source.keeps_earlier || at_end[i].alive == 0) continue;
      if (source.has_old_births) {
        fade(i);
        return;
      }
      plan_.first_period = -1;
    }
  }

  OfflinePlayer& player_;
  const std::vector<EmitterInfo>& emitters_;
  LoopSpan span_;
  int max_periods_;
  std::vector<State> states_;
  LoopPlan plan_;
};

}  // namespace

LoopPlan plan_loop(OfflinePlayer& player, LoopSpan span) { return LoopPlanner(player, span).plan(); }

}  // namespace mote::app
