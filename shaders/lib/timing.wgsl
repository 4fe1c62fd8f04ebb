// An emitter's own clock: its delay, its duration and its loop. Times here are in steps, unless they say otherwise.
#import "lib/effect.wgsl"

// What a few operations on f32 can be off by. A time that close to a repeat has reached it.
const ROUNDING = 3e-7;

struct Window {
  // In seconds.
  delay: f32,
  duration: f32,
  // The duration if it loops, and otherwise endless.
  period: f32,
}

// Repeats are timed to a thousandth of a step, so that a thousand of them take a whole number of steps.
fn period_of(seconds: f32) -> f32 {
  return clamp(round(to_steps(seconds) * 1000.0), 1.0, LARGE_FLOAT) / 1000.0;
}

fn emitter_window() -> Window {
  let key = particle_key;
  enter_particle(NO_PARTICLE);
  let delay = max(emitter_delay(Particle()), 0.0);
  let duration = emitter_duration(Particle());
  particle_key = key;
  if !is_positive(duration) {
    return Window(delay, 0.0, LARGE_FLOAT);
  }
  if LOOPS {
    return Window(delay, period_of(duration), period_of(duration));
  }
  return Window(delay, min(to_steps(duration), LARGE_FLOAT), LARGE_FLOAT);
}

// From an instant to the end of the latest step; negative if it is still to come. Whole thousands of periods are left
// out, so that it is as precise after a year as in the first minutes.
fn steps_since(seconds: f32, period: f32) -> f32 {
  let start = to_steps(seconds);
  let now = table.rows[instance_index].instance.step;
  if now < to_count(start) || !is_finite(start) {
    return -1.0;
  }
  let whole = now - to_count(start);
  let thousand = max(to_count(round(period * 1000.0)), 1u);
  return f32(select(whole, thousand + whole % thousand, whole / 2u >= thousand)) - fract(start);
}

fn whole_periods(steps: f32, period: f32) -> f32 {
  return floor(steps * (1.0 + ROUNDING) / period);
}

fn emitter_time() -> f32 {
  let window = emitter_window();
  let steps = max(steps_since(window.delay, window.period) - clock_ago, 0.0);
  return max(steps - whole_periods(steps, window.period) * window.period, 0.0) * STEP_SECONDS;
}
