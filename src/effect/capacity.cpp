#include "effect/capacity.hpp"

#include <algorithm>
#include <cmath>

namespace mote {
namespace {

/// A number that something cannot exceed. If it is infinite, `why` says why.
struct Bound {
  double most = 0;
  std::string why;

  Bound operator+(const Bound& other) const { return {most + other.most, std::isinf(most) ? why : other.why}; }

  Bound operator*(const Bound& other) const {
    if (most == 0 || other.most == 0) return {};
    return {most * other.most, std::isinf(most) ? why : other.why};
  }

  [[nodiscard]] Bound at_most(double limit) const { return {std::min(most, limit), why}; }
};

Bound bound_of(const Value& value, std::string_view name) {
  return {upper_bound(value).value_or(infinity),
          fmt::format("{} holds an expression, which could give any number", name)};
}

/// How many of a row of instants can fall in a span of time.
Bound instants_in(const Bound& seconds, const Bound& per_second, double spare) {
  const Bound product = per_second * seconds;
  return per_second.most == 0 ? Bound{} : Bound{std::ceil(product.most * (1 + 1e-6)) + spare, product.why};
}

Bound frequency_of(const Value& period, std::string_view name) {
  return {1 / lower_bound(period), fmt::format("{} could be as short as any", name)};
}

bool dies_on_contact(const Emitter& emitter) {
  return std::ranges::all_of(emitter.update, [](const ModuleCall& action) {
    const Value* kill = action.argument("kill");
    return !action.is_collider() || (kill != nullptr && lower_bound(*kill) > 0);
  });
}

class CapacityEstimator {
public:
  CapacityEstimator(const Effect& effect, const Emitter& subject) : effect_(effect), subject_(subject) {}

  /// The dead keep their slots to the end of a step.
  [[nodiscard]] Bound longest_stay(const Emitter& emitter) const {
    for (const char* name : {"lifetime", "age"}) {
      if (may_write(emitter.spawn, name) || may_write(emitter.update, name))
        return {infinity, fmt::format("a module may change the {} of {} particles", name, whose(emitter))};
    }
    if (upper_bound(emitter.lifetime) == infinity) return {infinity, whose(emitter) + " particles never die"};
    return bound_of(emitter.lifetime, whose(emitter) + " lifetime") + step();
  }

  /// In any span of that many seconds.
  [[nodiscard]] Bound births(const Emitter& emitter, const Bound& span) const {
    if (emitter.trigger) return events(*emitter.trigger, span) * Bound{static_cast<double>(emitter.trigger->count)};
    if (emitter.rate_per_distance) return {infinity, whose(emitter) + " births depend on how far it moves"};
    const double duration = upper_bound(emitter.duration).value_or(infinity);
    const Bound in_one_cycle = span.at_most(duration);
    Bound cycles{1};
    if (emitter.loops) cycles = instants_in(span, frequency_of(emitter.duration, whose(emitter) + " duration"), 1);
    if (reads_of(emitter.delay).moment || reads_of(emitter.duration).moment)
      cycles = {infinity, whose(emitter) + " delay or duration moves, and so it can start again"};

    Bound total;
    for (const Burst& burst : emitter.bursts) {
      if (reads_of(burst.time).moment) return {infinity, "a burst whose time moves can fire again"};
      Bound firings{1};
      if (burst.interval) {
        firings = instants_in(in_one_cycle, frequency_of(*burst.interval, "a burst's interval"), 1);
        const double given = upper_bound(burst.cycles).value_or(endless_count);
        if (given < endless_count) firings = firings.at_most(given);
      }
      total = total + (bound_of(burst.count, "a burst's count") * firings * cycles);
    }
    // Rounding can add a birth at either end.
    const Bound rate = bound_of(emitter.rate, whose(emitter) + " rate");
    return total + instants_in(cycles.most > 1 ? span : in_one_cycle, rate, 2);
  }

  [[nodiscard]] Bound step() const { return {1.0 / effect_.steps_per_second}; }

private:
  [[nodiscard]] std::string whose(const Emitter& emitter) const {
    return &emitter == &subject_ ? "its" : emitter.name + "'s";
  }

  [[nodiscard]] Bound events(const Trigger& trigger, const Bound& span) const {
    const Emitter& parent = effect_.emitters[trigger.parent];
    if (trigger.on == Trigger::On::birth) return births(parent, span);
    if (trigger.on == Trigger::On::collision && !dies_on_contact(parent))
      return {infinity, "a particle that bounces can collide any number of times"};
    const Bound stay = longest_stay(parent);
    // Those that are alive as the span begins, and those that are born in it.
    Bound parents = births(parent, span + stay).at_most(parent.capacity + births(parent, span + step()).most);
    if (trigger.on != Trigger::On::life) return parents;
    return parents * instants_in(span.at_most(stay.most), bound_of(trigger.rate, "a trigger's rate"), 1);
  }

  const Effect& effect_;
  const Emitter& subject_;
};

double turnover_of(const CapacityEstimator& estimator, const Emitter& emitter) {
  if (emitter.lifetime.form == Value::Form::constant && std::isinf(emitter.lifetime.numbers[0])) return 0;
  if (emitter.trigger) {
    const double most = estimator.births(emitter, estimator.step()).most;
    return std::isinf(most) ? 0 : most;
  }
  double most = upper_bound(emitter.rate).value_or(0) * estimator.step().most;
  for (const Burst& burst : emitter.bursts) {
    // Nobody has died yet at the very start.
    if (upper_bound(burst.time) != 0.0 || burst.interval || emitter.loops)
      most += upper_bound(burst.count).value_or(infinity);
  }
  return std::ceil(most) + 1;
}

}  // namespace

void estimate_capacity(const Effect& effect, Emitter& emitter) {
  const CapacityEstimator estimator(effect, emitter);
  if (emitter.capacity_is_given) {
    emitter.turnover = static_cast<std::uint32_t>(std::min<double>(turnover_of(estimator, emitter), emitter.capacity));
    return;
  }
  const auto [most, why] = estimator.births(emitter, estimator.longest_stay(emitter));
  if (std::isinf(most))
    fail(emitter.where, "this emitter needs a 'capacity', the most that may be alive, since {}", why);
  if (most > max_capacity) {
    fail(emitter.where, "this emitter could have {:.0f} alive, past the limit of {} for a capacity", most,
         max_capacity);
  }
  emitter.capacity = std::max(static_cast<std::uint32_t>(most), 1U);
}

}  // namespace mote
