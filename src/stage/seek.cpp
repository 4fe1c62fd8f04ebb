#include "stage/seek.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace mote {
namespace {

// In steps or ticks. Times this close are one time, rounded differently.
constexpr double period_tolerance = 1e-4;

constexpr std::uint32_t max_steps_in_submit = 64;
constexpr std::uint32_t max_submits_in_batch = 16;
constexpr double batch_milliseconds = 30;
constexpr double max_batch_growth = 4;

}  // namespace

double trail_seconds(const EffectInfo& effect) {
  return trail_seconds(effect.is_trail_animated ? Scene{.trail = 0} : effect.scene);
}

double periods_until(double time, double per_second) { return std::floor((time * per_second) + period_tolerance); }

bool is_whole_periods(double time, double per_second) {
  return (time * per_second) - periods_until(time, per_second) < period_tolerance;
}

std::uint32_t SeekBatches::steps_left() const { return batch_steps_ - std::min(steps_, batch_steps_ - 1); }

bool SeekBatches::add_submit(std::uint32_t steps) {
  steps_ += steps;
  return ++submits_ >= max_submits_in_batch || steps_ >= batch_steps_;
}

void SeekBatches::end_batch(double milliseconds) {
  const double growth =
      milliseconds > 0 ? std::min(batch_milliseconds / milliseconds, max_batch_growth) : max_batch_growth;
  if (steps_ > 0) batch_steps_ = static_cast<std::uint32_t>(std::clamp(steps_ * growth, 1.0, 1e9));
  start_batch();
}

double Seek::history_start(const EffectInfo& effect) const {
  if (!effect.is_staged || !effect.scene.trail || desc_.history == SeekDesc::History::none)
    return std::numeric_limits<double>::infinity();
  if (desc_.history == SeekDesc::History::all) return 0;
  return std::floor((target_ - trail_seconds(effect)) * trail_ticks_per_second) / trail_ticks_per_second;
}

bool Seek::is_in_history(const EffectInfo& effect, double time) const {
  return time > history_start(effect) - (period_tolerance / trail_ticks_per_second);
}

Seek::Stride Seek::next_stride(const EffectInfo& effect, double time, std::uint32_t batch_steps) const {
  const bool draws = is_in_history(effect, time);
  const double next_tick = (periods_until(time, trail_ticks_per_second) + 1) / trail_ticks_per_second;
  const double stop = std::min(draws ? next_tick : history_start(effect), target_);
  std::uint32_t steps = std::min(effect.steps_per_submit, max_steps_in_submit);
  if (!draws) steps = std::min(steps, batch_steps);
  // Inputs hold for a whole update, so a moving pointer needs an update for each step.
  if (!desc_.pointer.empty()) steps = 1;

  const double rate = effect.steps_per_second;
  const double first_step = periods_until(time, rate);
  const double last_step = std::min(first_step + steps, std::ceil((stop * rate) - period_tolerance));
  return {.time = std::min((first_step + steps) / rate, stop),
          .steps = static_cast<std::uint32_t>(std::max(last_step - first_step, 1.0)),
          .pointer = pointer_at(last_step / rate)};
}

std::optional<Vec2> Seek::pointer_at(double time) const {
  const auto next = std::ranges::upper_bound(desc_.pointer, time, {}, &PointerKey::time);
  if (next == desc_.pointer.begin()) return std::nullopt;
  const PointerKey& last = *std::prev(next);
  if (next == desc_.pointer.end()) return last.pixel;
  const auto t = static_cast<float>((time - last.time) / (next->time - last.time));
  return Vec2{std::lerp(last.pixel[0], next->pixel[0], t), std::lerp(last.pixel[1], next->pixel[1], t)};
}

}  // namespace mote
