#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>
#include <utility>

#include "base/sort.hpp"
#include "mote/quality.hpp"

namespace mote {
namespace {

using Level = std::array<int, 3>;
using Costs = std::array<double, 4>;

/// In the order of Timings::Category.
enum Knob : std::uint8_t { simulated, drawn, resolution, fixed_cost };

// A notch divides a cost by √2: the particle fraction by √2, or each side of the image by the square root of that.
constexpr Level max_notches{16, 16, 8};
double notches_to_fraction(double notches) { return std::exp2(-0.5 * notches); }

// Hysteresis, in fractions of the target. A change aims between the two thresholds, so that it triggers neither.
constexpr double lower_above = 1.0;
constexpr double setpoint = 0.85;
constexpr double raise_below = 0.72;

constexpr double window_seconds = 0.3;
constexpr double window_frames = 3;  // At least, however slow they are.
constexpr double max_patience = 60;
constexpr double trial_seconds = 12;  // Exceeds the longest thinned lifetime, so a rise's full cost has shown.
constexpr double load_change_ratio = 0.75;
constexpr double min_saving = 0.035;    // Of the frame time: a notch that saves less is not taken.
constexpr double min_particles = 4096;  // The engine thins no further.
constexpr int max_rise_notches = 4;
constexpr std::size_t max_pending_frames = 64;

// For the fallback to frame intervals, in which vsync hides how long the GPU was busy.
constexpr double interval_at_60_hz = 1000.0 / 60;
constexpr double max_interval_floor = 1000.0 / 30;
constexpr double late_above = 1.15;  // Of the expected interval.
// Fractions of the target that on-time frames are assumed to cost: the first allows a large rise, the second a small
// one.
constexpr double assumed_load = 0.3;
constexpr double assumed_load_after_failed_rise = 0.6;

/// An assumed split of the frame time, for when there are no per-pass timings.
Costs guess_costs(double milliseconds) { return {0.15 * milliseconds, 0.5 * milliseconds, 0.35 * milliseconds}; }

double total(const Costs& costs) { return std::accumulate(costs.begin(), costs.end(), 0.0); }

/// What is not simulated cannot be drawn.
Level adjusted(Level level, Knob knob, int notches) {
  level.at(knob) += notches;
  if (level[drawn] < level[simulated]) level[drawn] = level[simulated] = level.at(knob);
  return level;
}

/// How far a knob is lowered, on a scale common to all knobs.
int relative_depth(const Level& level, Knob knob) { return level.at(knob) * max_notches[drawn] / max_notches.at(knob); }

/// The frame time at level `to`. How much sprites gain from a lower resolution is unknown, so it errs high.
double predict(const Costs& costs, const Level& from, const Level& to) {
  const auto scale = [&](Knob knob) { return notches_to_fraction(to.at(knob) - from.at(knob)); };
  const double fill = std::max(scale(resolution), std::sqrt(scale(resolution)));
  return (costs[simulated] * scale(simulated)) + (costs[drawn] * scale(drawn) * fill) +
         (costs[resolution] * scale(resolution)) + costs[fixed_cost];
}

int notches_to_fit(double amount, double budget, Knob knob) {
  return amount <= budget ? 0
                          : std::min(static_cast<int>(std::ceil(2 * std::log2(amount / budget))), max_notches.at(knob));
}

}  // namespace

Governor::Governor(const GovernorDesc& desc) : target_(desc.target_milliseconds), lowest_(max_notches) {
  const auto particles = static_cast<double>(desc.particles);
  if (particles > 0) lowest_[simulated] = lowest_[drawn] = notches_to_fit(particles, min_particles, drawn);
  if (desc.adapter == AdapterKind::discrete) return;
  const bool software = desc.adapter == AdapterKind::software;
  level_ = {notches_to_fit(particles, software ? 5e4 : 8e6, simulated),
            notches_to_fit(particles, software ? 5e4 : 2e6, drawn),
            notches_to_fit(static_cast<double>(desc.size.width) * desc.size.height, software ? 2e5 : 4e6, resolution)};
}

Quality Governor::quality() const {
  return {.simulated = static_cast<float>(notches_to_fraction(level_[simulated])),
          .drawn = static_cast<float>(notches_to_fraction(level_[drawn])),
          .resolution = static_cast<float>(notches_to_fraction(0.5 * level_[resolution]))};
}

void Governor::set_target(double milliseconds) {
  if (std::exchange(target_, milliseconds) == milliseconds) return;
  regretted_.reset();
  overload_.reset();
}

void Governor::watch(Pending<Timings> timings, double seconds) {
  if (seconds > 0 && std::isfinite(seconds)) awaited_.push_back({std::move(timings), seconds, epoch_});
  while (!awaited_.empty() && (awaited_.front().timings.get() != nullptr || awaited_.size() > max_pending_frames)) {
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
    costs[fixed_cost] += std::max(timings->milliseconds - total(costs), 0.0);
    // A slow frame takes more steps than one on target would.
    costs[simulated] *= std::min(target_ / (setpoint * 1000 * seconds), 1.0);
    window_.push_back(costs);
  }
  intervals_.push_back(1000 * seconds);
  window_seconds_ += std::min(seconds, window_seconds / window_frames);
  if (window_seconds_ < 0.999 * window_seconds) return;

  // The slowest third is left out, as hitches: a compile, or another program. A median would miss steps that come in
  // fewer than half of the frames.
  const auto keep_fastest = [](auto& frames, const auto& duration) {
    sort_by(frames, duration);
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
  const double expected = std::max({interval_at_60_hz, target_ / setpoint, interval_floor_});
  const double previous = std::exchange(previous_interval_, interval);
  // Frame intervals cannot show that the load has fallen, so a failed rise is tried again, with exponential backoff.
  regretted_.reset();
  if (interval <= late_above * expected) {
    decide(guess_costs(target_ * (patience_ > least_patience ? assumed_load_after_failed_rise : assumed_load)),
           seconds);
    return;
  }
  // Frame intervals include CPU hitches too, so one late window is not enough.
  if (previous <= late_above * expected) return;
  if (!on_trial_) patience_ = least_patience;
  const std::uint64_t epoch = epoch_;
  decide(guess_costs(target_ * std::min(interval, previous) / expected), seconds);
  // Late at the lowest quality: the display or the host sets the pace, and quality may as well return.
  if (epoch_ == epoch) interval_floor_ = std::min(interval, max_interval_floor);
}

/// `predict` assumes that all of a pass scales with its knob. A fixed cost does not, and drives quality to the bottom
/// for no gain. So once lowering has failed to reach the target, the quality that proves to cost next to nothing is
/// restored.
void Governor::decide_by_timings(const Costs& costs, double seconds) {
  const double cost = total(costs);
  if (overload_) {
    const std::optional<Level> from = std::exchange(overload_->probed_from, std::nullopt);
    if (from && cost > (1 + min_saving) * overload_->lowest_cost) {
      for (const Knob knob : {drawn, resolution})
        if (from->at(knob) != level_.at(knob)) overload_->highest.at(knob) = from->at(knob);
      move_to(*from);
      return;
    }
    const auto [lighter, heavier] = std::minmax(cost, overload_->lowest_cost);
    if (lighter > load_change_ratio * heavier) {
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
  move_to(adjusted(level_, knob, -1));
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
    // The first failure may have been caused by another program.
    if (patience_ > least_patience) regretted_ = on_trial_;
    on_trial_.reset();
    patience_ = std::min(4 * patience_, max_patience);
    return;
  }
  while (predict(costs, level_, level) > setpoint * target_) {
    Level best = level;
    for (const Knob knob : {drawn, resolution, simulated}) {
      const Level next = adjusted(level, knob, 1);
      // Births are thinned only where simulation is the largest cost that is left.
      const auto reducible_cost = [&](Knob of) {
        return level.at(of) < lowest_.at(of) ? costs.at(of) * notches_to_fraction(level.at(of) - level_.at(of)) : 0;
      };
      if (level.at(knob) == lowest_.at(knob) ||
          (knob == simulated &&
           reducible_cost(simulated) < std::max(reducible_cost(drawn), reducible_cost(resolution))))
        continue;
      if (predict(costs, level_, next) < predict(costs, level_, best)) best = next;
    }
    if (predict(costs, level_, best) >= (1 - min_saving) * predict(costs, level_, level)) break;
    level = best;
  }
  if (level == level_) return;
  // The load has grown, so the reverted rise says nothing about this level.
  regretted_.reset();
  move_to(level);
}

void Governor::raise(const Costs& costs) {
  if (regretted_ && total(costs) > load_change_ratio * regretted_->cost_before) return;
  Level level = level_;
  for (int notch = 0; notch < max_rise_notches; ++notch) {
    std::vector knobs{resolution, drawn, simulated};
    sort_by(knobs, [&](Knob knob) { return -relative_depth(level, knob); });
    const auto fitting = std::ranges::find_if(knobs, [&](Knob knob) {
      return level.at(knob) > 0 && predict(costs, level_, adjusted(level, knob, -1)) <= setpoint * target_;
    });
    if (fitting == knobs.end()) break;
    level = adjusted(level, *fitting, -1);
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
