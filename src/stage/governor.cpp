#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>
#include <utility>

#include "mote/quality.hpp"

namespace mote {
namespace {

using Level = std::array<int, 3>;
using Costs = std::array<double, 4>;

/// In the order of Timings::Category.
enum Knob : std::uint8_t { simulated, drawn, resolution, neither };

// A notch takes a cost down by √2: the share of particles by that, and each side of the picture by its root.
constexpr Level deepest{16, 16, 8};
double notches_to_share(double notches) { return std::exp2(-0.5 * notches); }

// Shares of the target. A change aims between the two triggers, so that it sets off neither.
constexpr double lower_above = 1.0;
constexpr double aim = 0.85;
constexpr double raise_below = 0.72;

constexpr double window_seconds = 0.3;
constexpr double window_frames = 3;  // At least, however slow they are.
constexpr double most_patience = 60;
constexpr double trial_seconds = 12;  // Longer than the longest life that is thinned: by then a rise costs all it will.
constexpr double lighter_load = 0.75;
constexpr double least_saving = 0.035;     // Of the frame: a notch that saves less is not worth its quality.
constexpr double fewest_particles = 4096;  // The engine thins no further.
constexpr int longest_rise = 4;
constexpr std::size_t most_awaited = 64;

// For going by the clock, where vsync hides how much of a frame the GPU was busy for.
constexpr double interval_at_60_hz = 1000.0 / 60;
constexpr double highest_interval_floor = 1000.0 / 30;
constexpr double late_above = 1.15;  // Of the expected interval.
// Shares of the target that frames on time are taken to cost: the first allows a long rise, the second a short one.
constexpr double assumed_load = 0.3;
constexpr double assumed_load_after_failed_rise = 0.6;

/// With no passes to go by, this is a fair guess at what the time is spent on.
Costs guess_costs(double milliseconds) { return {0.15 * milliseconds, 0.5 * milliseconds, 0.35 * milliseconds}; }

double total(const Costs& costs) { return std::accumulate(costs.begin(), costs.end(), 0.0); }

/// What is not simulated cannot be drawn.
Level moved(Level level, Knob knob, int notches) {
  level.at(knob) += notches;
  if (level[drawn] < level[simulated]) level[drawn] = level[simulated] = level.at(knob);
  return level;
}

/// On one scale for all knobs.
int relative_depth(const Level& level, Knob knob) { return level.at(knob) * deepest[drawn] / deepest.at(knob); }

/// How much sprites gain from a lower resolution is not known, so it errs towards the higher cost.
double predict(const Costs& costs, const Level& from, const Level& to) {
  const auto scale = [&](Knob knob) { return notches_to_share(to.at(knob) - from.at(knob)); };
  const double fill = std::max(scale(resolution), std::sqrt(scale(resolution)));
  return (costs[simulated] * scale(simulated)) + (costs[drawn] * scale(drawn) * fill) +
         (costs[resolution] * scale(resolution)) + costs[neither];
}

int notches_to_fit(double amount, double budget, Knob knob) {
  return amount <= budget ? 0 : std::min(static_cast<int>(std::ceil(2 * std::log2(amount / budget))), deepest.at(knob));
}

}  // namespace

Governor::Governor(const GovernorDesc& desc) : target_(desc.target_milliseconds), lowest_(deepest) {
  const auto particles = static_cast<double>(desc.particles);
  if (particles > 0) lowest_[simulated] = lowest_[drawn] = notches_to_fit(particles, fewest_particles, drawn);
  if (desc.adapter == AdapterKind::discrete) return;
  const bool software = desc.adapter == AdapterKind::software;
  level_ = {notches_to_fit(particles, software ? 5e4 : 8e6, simulated),
            notches_to_fit(particles, software ? 5e4 : 2e6, drawn),
            notches_to_fit(static_cast<double>(desc.size.width) * desc.size.height, software ? 2e5 : 4e6, resolution)};
}

Quality Governor::quality() const {
  return {.simulated = static_cast<float>(notches_to_share(level_[simulated])),
          .drawn = static_cast<float>(notches_to_share(level_[drawn])),
          .resolution = static_cast<float>(notches_to_share(0.5 * level_[resolution]))};
}

void Governor::set_target(double milliseconds) {
  if (std::exchange(target_, milliseconds) == milliseconds) return;
  regretted_.reset();
  overload_.reset();
}

void Governor::watch(Pending<Timings> timings, double seconds) {
  if (seconds > 0 && std::isfinite(seconds)) awaited_.push_back({std::move(timings), seconds, epoch_});
  while (!awaited_.empty() && (awaited_.front().timings.get() != nullptr || awaited_.size() > most_awaited)) {
    const Frame frame = std::move(awaited_.front());
    awaited_.pop_front();
    const Result<Timings>* answer = frame.timings.get();
    if (answer != nullptr && frame.epoch == epoch_) record(*answer, frame.seconds);
  }
}

void Governor::record(const Result<Timings>& timings, double seconds) {
  if (timings && timings->milliseconds > 0 && std::isfinite(timings->milliseconds)) {
    Costs costs = guess_costs(timings->passes.empty() ? timings->milliseconds : 0);
    for (const Timings::Pass& pass : timings->passes)
      costs.at(static_cast<std::size_t>(pass.category)) += pass.milliseconds;
    costs[neither] += std::max(timings->milliseconds - total(costs), 0.0);
    // A slow frame takes more steps than one on target would.
    costs[simulated] *= std::min(target_ / (aim * 1000 * seconds), 1.0);
    window_.push_back(costs);
  }
  intervals_.push_back(1000 * seconds);
  window_seconds_ += std::min(seconds, window_seconds / window_frames);
  if (window_seconds_ < 0.999 * window_seconds) return;

  // The slowest third is left out, as hitches: a compile, or another program. A median would miss steps that come in
  // fewer than half of the frames.
  const auto keep_fastest = [](auto& frames, const auto& duration) {
    std::ranges::sort(frames, {}, duration);
    frames.resize(frames.size() - (frames.size() / 3));
    return static_cast<double>(frames.size());
  };
  if (window_.empty()) {
    const double count = keep_fastest(intervals_, std::identity());
    decide_by_clock(std::accumulate(intervals_.begin(), intervals_.end(), 0.0) / count, window_seconds_);
  } else {
    const double count = keep_fastest(window_, [](const Costs& frame) { return total(frame) - frame[simulated]; });
    Costs mean{};
    for (const Costs& frame : window_)
      std::ranges::transform(mean, frame, mean.begin(), [&](double sum, double cost) { return sum + (cost / count); });
    decide_by_timings(mean, window_seconds_);
  }
  window_.clear();
  intervals_.clear();
  window_seconds_ = 0;
}

void Governor::decide_by_clock(double interval, double seconds) {
  overload_.reset();
  interval_floor_ = std::min(interval_floor_, interval);
  const double expected = std::max({interval_at_60_hz, target_ / aim, interval_floor_});
  const double previous = std::exchange(previous_interval_, interval);
  // The clock cannot show that the load has fallen, so a failed rise is tried again, after ever longer waits.
  regretted_.reset();
  if (interval <= late_above * expected) {
    decide(guess_costs(target_ * (patience_ > least_patience ? assumed_load_after_failed_rise : assumed_load)),
           seconds);
    return;
  }
  // The clock takes in the CPU's hitches too, so one late window is not enough.
  if (previous <= late_above * expected) return;
  if (!on_trial_) patience_ = least_patience;
  const std::uint64_t epoch = epoch_;
  decide(guess_costs(target_ * std::min(interval, previous) / expected), seconds);
  // Late at the lowest quality: the display or the host sets the pace, and quality may as well return.
  if (epoch_ == epoch) interval_floor_ = std::min(interval, highest_interval_floor);
}

/// `predict` takes all of a pass to scale with its knob. A fixed cost does not, and drives quality to the bottom for no
/// gain. So once lowering has failed to reach the target, the quality that proves to cost next to nothing is restored.
void Governor::decide_by_timings(const Costs& costs, double seconds) {
  const double cost = total(costs);
  if (overload_) {
    const std::optional<Level> from = std::exchange(overload_->probed_from, std::nullopt);
    if (from && cost > (1 + least_saving) * overload_->lowest_cost) {
      for (const Knob knob : {drawn, resolution})
        if (from->at(knob) != level_.at(knob)) overload_->highest.at(knob) = from->at(knob);
      move_to(*from);
      return;
    }
    const auto [lighter, heavier] = std::minmax(cost, overload_->lowest_cost);
    if (lighter > lighter_load * heavier) {
      probe(*overload_);
      return;
    }
    overload_.reset();
  }
  const std::uint64_t epoch = epoch_;
  decide(costs, seconds);
  seconds_overloaded_ = epoch_ == epoch && cost > lower_above * target_ ? seconds_overloaded_ + seconds : 0;
  if (seconds_overloaded_ < least_patience) return;
  seconds_overloaded_ = 0;
  // Births are not probed: their cost takes a lifetime to show. What is not simulated cannot be drawn.
  overload_ = Overload{.lowest_cost = cost, .highest = {level_[simulated], level_[simulated], 0}};
}

/// One notch at a time, so that a probe that fails slows a few frames by √2 at most.
void Governor::probe(Overload& overload) {
  const auto depth = [&](Knob knob) {
    return level_.at(knob) > overload.highest.at(knob) ? relative_depth(level_, knob) : 0;
  };
  const Knob knob = std::ranges::max({resolution, drawn}, {}, depth);
  if (depth(knob) == 0) return;
  overload.probed_from = level_;
  move_to(moved(level_, knob, -1));
}

void Governor::decide(const Costs& costs, double seconds) {
  seconds_at_level_ += seconds;
  if (on_trial_ && seconds_at_level_ > trial_seconds) {
    on_trial_.reset();
    patience_ = least_patience;
  }
  if (total(costs) > raise_below * target_) {
    seconds_with_room_ = 0;
    if (total(costs) > lower_above * target_) lower(costs);
    return;
  }
  if (seconds_with_room_ == 0 || total(costs) > total(peak_)) peak_ = costs;
  seconds_with_room_ += seconds;
  if (seconds_with_room_ >= patience_) {
    seconds_with_room_ = 0;
    raise(peak_);
  }
}

void Governor::lower(const Costs& costs) {
  Level level = level_;
  if (on_trial_) {
    move_to(on_trial_->from);
    // The first failure may have been another program's doing.
    if (patience_ > least_patience) regretted_ = on_trial_;
    on_trial_.reset();
    patience_ = std::min(4 * patience_, most_patience);
    return;
  }
  while (predict(costs, level_, level) > aim * target_) {
    Level best = level;
    for (const Knob knob : {drawn, resolution, simulated}) {
      const Level next = moved(level, knob, 1);
      // Births are thinned only where simulation is the largest cost that is left.
      const auto left = [&](Knob of) {
        return level.at(of) < lowest_.at(of) ? costs.at(of) * notches_to_share(level.at(of) - level_.at(of)) : 0;
      };
      if (level.at(knob) == lowest_.at(knob) ||
          (knob == simulated && left(simulated) < std::max(left(drawn), left(resolution))))
        continue;
      if (predict(costs, level_, next) < predict(costs, level_, best)) best = next;
    }
    if (predict(costs, level_, best) >= (1 - least_saving) * predict(costs, level_, level)) break;
    level = best;
  }
  if (level == level_) return;
  // The load has grown, so what was regretted says nothing about this level.
  regretted_.reset();
  move_to(level);
}

void Governor::raise(const Costs& costs) {
  if (regretted_ && total(costs) > lighter_load * regretted_->cost_before) return;
  Level level = level_;
  for (int notch = 0; notch < longest_rise; ++notch) {
    std::vector knobs{resolution, drawn, simulated};
    std::ranges::stable_sort(knobs, std::greater(), [&](Knob knob) { return relative_depth(level, knob); });
    const auto fitting = std::ranges::find_if(knobs, [&](Knob knob) {
      return level.at(knob) > 0 && predict(costs, level_, moved(level, knob, -1)) <= aim * target_;
    });
    if (fitting == knobs.end()) break;
    level = moved(level, *fitting, -1);
  }
  if (level == level_) return;
  regretted_.reset();
  on_trial_ = {.from = level_, .cost_before = total(costs)};
  move_to(level);
}

void Governor::move_to(const Level& level) {
  level_ = level;
  ++epoch_;
  seconds_at_level_ = 0;
}

}  // namespace mote
