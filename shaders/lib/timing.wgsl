// An emitter's delay, duration and looping. Times are in steps unless stated otherwise.
#import "lib/effect.wgsl"

// The relative error of a few f32 operations. A time that close to the end of a period counts as having reached it.
const TIME_EPSILON = 3e-7;

struct EmitterTiming {
  // In seconds.
  delay: f32,
  duration: f32,
  // The duration if the emitter loops, and otherwise LARGE_FLOAT.
  period: f32,
}

// Periods are rounded to a thousandth of a step, so that a thousand periods are a whole number of steps.
fn period_in_steps(seconds: f32) -> f32 {
  return clamp(round(to_steps(seconds) * 1000.0), 1.0, LARGE_FLOAT) / 1000.0;
}

fn emitter_timing() -> EmitterTiming {
  let saved_seed = particle_seed;
  enter_particle(NO_PARTICLE);
  let delay = max(emitter_delay(Particle()), 0.0);
  let duration = emitter_duration(Particle());
  particle_seed = saved_seed;
  if !is_positive(duration) {
    return EmitterTiming(delay, 0.0, LARGE_FLOAT);
  }
  if LOOPS {
    return EmitterTiming(delay, period_in_steps(duration), period_in_steps(duration));
  }
  return EmitterTiming(delay, min(to_steps(duration), LARGE_FLOAT), LARGE_FLOAT);
}

// Steps from `seconds` to the end of the latest step; negative if that time is still to come. Multiples of a thousand
// periods are removed in integers, so that precision does not fall as the effect runs.
fn steps_since(seconds: f32, period: f32) -> f32 {
  let start = to_steps(seconds);
  let now = table.rows[instance_index].instance.step;
  if now < to_count(start) || !is_finite(start) {
    return -1.0;
  }
  let whole = now - to_count(start);
  let thousand_periods = max(to_count(round(period * 1000.0)), 1u);
  return f32(select(whole, thousand_periods + whole % thousand_periods, whole / 2u >= thousand_periods)) - fract(start);
}

fn whole_periods(steps: f32, period: f32) -> f32 {
  return floor(steps * (1.0 + TIME_EPSILON) / period);
}

fn emitter_time() -> f32 {
  let timing = emitter_timing();
  let steps = max(steps_since(timing.delay, timing.period) - clock_steps_ago, 0.0);
  return max(steps - whole_periods(steps, timing.period) * timing.period, 0.0) * STEP_SECONDS;
}
