#include "effect/capacity.hpp"

#include <algorithm>
#include <cmath>

#include "wgsl/pairing.hpp"

namespace mote {
namespace {

/// An upper bound. If it is infinite, `reason` explains that to the user.
struct Bound {
  double value = 0;
  std::string reason;

  Bound operator+(const Bound& other) const { return {value + other.value, std::isinf(value) ? reason : other.reason}; }

  Bound operator*(const Bound& other) const {
    if (value == 0 || other.value == 0) return {};
    return {value * other.value, std::isinf(value) ? reason : other.reason};
  }

  [[nodiscard]] Bound at_most(double limit) const { return {std::min(value, limit), reason}; }
};

Bound bound_of(const Value& source, std::string_view name) {
  return {upper_bound(source).value_or(infinity),
          fmt::format("{} holds an expression, which could give any number", name)};
}

/// How many periodic events can fall in a span of time.
Bound occurrences_in(const Bound& seconds, const Bound& per_second, double margin) {
  const Bound product = per_second * seconds;
  return per_second.value == 0 ? Bound{} : Bound{std::ceil(product.value * (1 + 1e-6)) + margin, product.reason};
}

Bound frequency_of(const Value& period, std::string_view name) {
  return {1 / lower_bound(period), fmt::format("{} could be as short as any", name)};
}

bool dies_on_contact(const Emitter& emitter) {
  return std::ranges::all_of(emitter.update, [](const ModuleCall& call) {
    const Value* kill = call.argument("kill");
    return !call.is_collider() || (kill != nullptr && lower_bound(*kill) > 0);
  });
}

class CapacityEstimator {
public:
  CapacityEstimator(const Effect& effect, const Emitter& subject) : effect_(effect), subject_(subject) {}

  /// How long a particle can occupy a slot. Dead particles keep theirs to the end of the step.
  [[nodiscard]] Bound max_slot_time(const Emitter& emitter) const {
    for (const char* name : {"lifetime", "age"}) {
      if (may_write(emitter.spawn, name) || may_write(emitter.update, name))
        return {infinity, fmt::format("a module may change the {} of {} particles", name, possessive(emitter))};
    }
    if (upper_bound(emitter.lifetime) == infinity) return {infinity, possessive(emitter) + " particles never die"};
    return bound_of(emitter.lifetime, possessive(emitter) + " lifetime") + step();
  }

  /// The most particles that are born in any span of that many seconds.
  [[nodiscard]] Bound births(const Emitter& emitter, const Bound& span) const {
    return strand_births(emitter, span) * Bound{static_cast<double>(emitter.strand_length)};
  }

  /// The same, with a whole strand counted as one.
  [[nodiscard]] Bound strand_births(const Emitter& emitter, const Bound& span) const {
    if (emitter.trigger) return events(*emitter.trigger, span) * Bound{static_cast<double>(emitter.trigger->count)};
    if (emitter.replacing_input) return {infinity, possessive(emitter) + " births are the host's points"};
    if (emitter.rate_per_distance) return {infinity, possessive(emitter) + " births depend on how far it moves"};
    const double duration = upper_bound(emitter.duration).value_or(infinity);
    const Bound in_one_cycle = span.at_most(duration);
    Bound cycles{1};
    if (emitter.loops)
      cycles = occurrences_in(span, frequency_of(emitter.duration, possessive(emitter) + " duration"), 1);
    if (reads_of(emitter.delay).is_time_varying || reads_of(emitter.duration).is_time_varying)
      cycles = {infinity, possessive(emitter) + " delay or duration moves, and so it can start again"};

    Bound total;
    for (const Burst& burst : emitter.bursts) {
      if (reads_of(burst.time).is_time_varying) return {infinity, "a burst whose time moves can fire again"};
      Bound repeats{1};
      if (burst.interval) {
        repeats = occurrences_in(in_one_cycle, frequency_of(*burst.interval, "a burst's interval"), 1);
        const double max_repeats = upper_bound(burst.cycles).value_or(infinite_cycles);
        if (max_repeats < infinite_cycles) repeats = repeats.at_most(max_repeats);
      }
      total = total + (bound_of(burst.count, "a burst's count") * repeats * cycles);
    }
    // Rounding can add a birth at either end.
    const Bound rate = bound_of(emitter.rate, possessive(emitter) + " rate");
    return total + occurrences_in(cycles.value > 1 ? span : in_one_cycle, rate, 2);
  }

  [[nodiscard]] Bound step() const { return {1.0 / effect_.steps_per_second}; }

private:
  [[nodiscard]] std::string possessive(const Emitter& emitter) const {
    return &emitter == &subject_ ? "its" : emitter.name + "'s";
  }

  [[nodiscard]] Bound events(const Trigger& trigger, const Bound& span) const {
    const Emitter& parent = effect_.emitters[trigger.parent];
    if (trigger.on == Trigger::On::birth) return births(parent, span);
    if (trigger.on == Trigger::On::collision && !dies_on_contact(parent))
      return {infinity, "a particle that bounces can collide any number of times"};
    const Bound slot_time = max_slot_time(parent);
    // Those that are alive as the span begins, and those that are born in it.
    Bound parents = births(parent, span + slot_time).at_most(parent.capacity + births(parent, span + step()).value);
    if (trigger.on != Trigger::On::life) return parents;
    return parents * occurrences_in(span.at_most(slot_time.value), bound_of(trigger.rate, "a trigger's rate"), 1);
  }

  const Effect& effect_;
  const Emitter& subject_;
};

double max_respawns_of(const CapacityEstimator& estimator, const Emitter& emitter) {
  if (emitter.lifetime.form == Value::Form::constant && std::isinf(emitter.lifetime.numbers[0])) return 0;
  if (emitter.trigger) {
    const double births = estimator.births(emitter, estimator.step()).value;
    return std::isinf(births) ? 0 : births;
  }
  double births = upper_bound(emitter.rate).value_or(0) * estimator.step().value;
  for (const Burst& burst : emitter.bursts) {
    // No particle has died yet at time 0.
    if (upper_bound(burst.time) != 0.0 || burst.interval || emitter.loops)
      births += upper_bound(burst.count).value_or(infinity);
  }
  return (std::ceil(births) + 1) * emitter.strand_length;
}

/// One for each birth where those are few. Later births share them, so there must be enough to show the target.
std::uint32_t morph_samples_of(const CapacityEstimator& estimator, const Emitter& emitter) {
  constexpr double min_shared_samples = 16384;
  const double births = estimator.births(emitter, {infinity}).value;
  const double enough = std::clamp<double>(emitter.capacity, min_shared_samples, wgsl::MAX_MORPH_SAMPLES);
  return static_cast<std::uint32_t>(births > 0 ? std::min(births, enough) : enough);
}

void find_capacity(const CapacityEstimator& estimator, Emitter& emitter) {
  if (emitter.grows_with_input()) {
    emitter.capacity = emitter.strand_length;
    return;
  }
  if (emitter.capacity_is_given) {
    // The file counts whole strands.
    const double particles = static_cast<double>(emitter.capacity) * emitter.strand_length;
    if (particles > max_capacity)
      fail(emitter.capacity_where, "that is {:.0f} particles, past the limit of {}", particles, max_capacity);
    emitter.capacity *= emitter.strand_length;
    emitter.max_respawns =
        static_cast<std::uint32_t>(std::min<double>(max_respawns_of(estimator, emitter), emitter.capacity));
    return;
  }
  const auto [max_alive, reason] = estimator.births(emitter, estimator.max_slot_time(emitter));
  if (std::isinf(max_alive))
    fail(emitter.where, "this emitter needs a 'capacity', the most that may be alive, since {}", reason);
  if (max_alive > max_capacity) {
    fail(emitter.where, "this emitter could have {:.0f} alive, past the limit of {} for a capacity", max_alive,
         max_capacity);
  }
  emitter.capacity = std::max(static_cast<std::uint32_t>(max_alive), 1U);
}

}  // namespace

double min_lifetime_of(const Emitter& emitter) {
  for (const char* name : {"lifetime", "age", "alive"}) {
    if (may_write(emitter.spawn, name) || may_write(emitter.update, name)) return 0;
  }
  return emitter.has_colliders() ? 0 : std::max(lower_bound(emitter.lifetime), 0.0);
}

void estimate_capacity(const Effect& effect, Emitter& emitter) {
  const CapacityEstimator estimator(effect, emitter);
  find_capacity(estimator, emitter);
  if (emitter.morphs() > 0) emitter.morph_samples = morph_samples_of(estimator, emitter);
}

}  // namespace mote
