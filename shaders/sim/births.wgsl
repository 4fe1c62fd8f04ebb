// Sub-step spawn times of bursts and rates. Times are given as ages: steps before the step's end.
#import "lib/timing.wgsl"

const INFINITE_CYCLES = 4000000000u;

struct Burst {
  time: f32,
  count: u32,
  interval: f32,
  cycles: u32,
}

// What one burst spawns in this step.
struct BurstStep {
  age: f32,
  count: u32,
  is_finished: bool,
}

fn add_saturating(a: u32, b: u32) -> u32 {
  return a + min(b, ~a);
}

fn multiply_saturating(a: u32, b: u32) -> u32 {
  return select(a * b, 0xffffffffu, a > 0xffffffffu / max(b, 1u) && b != 0u);
}

// How many cycles of a burst have happened, and the time of the last.
struct BurstCycles {
  count: u32,
  steps_ago: f32,
}

// `steps` is the time since the first cycle. There are `max_cycles` in each `period`.
fn cycles_until(steps: f32, period: f32, interval: f32, max_cycles: u32) -> BurstCycles {
  if steps < 0.0 || max_cycles == 0u {
    return BurstCycles();
  }
  let periods = whole_periods(steps, period);
  let phase = steps - periods * period;
  let repeats = min(to_count((phase + steps * TIME_EPSILON) / interval), max_cycles - 1u);
  return BurstCycles(u32(periods) * max_cycles + repeats + 1u, phase - f32(repeats) * interval);
}

fn lod_rate_scale() -> f32 {
  return select(1.0, table.rows[instance_index].instance.rate_scale, HAS_DISTANCE_LOD);
}

// Cycles of one burst that fall in the same step are merged, at the time of the last.
fn evaluate_burst(index: u32) -> BurstStep {
  let desc = burst(index);
  let timing = emitter_timing();
  let remaining = timing.duration - to_steps(max(desc.time, 0.0));
  let interval = period_in_steps(select(LARGE_FLOAT, desc.interval, is_positive(desc.interval)));
  let max_cycles = select(0u, min(desc.cycles, max(to_count(ceil(remaining / interval * (1.0 - TIME_EPSILON))), 1u)),
    remaining > 0.0);
  let wrap_period = select(timing.period, interval, !LOOPS && max_cycles >= INFINITE_CYCLES);
  let steps = steps_since(timing.delay + max(desc.time, 0.0), wrap_period);
  let now = cycles_until(steps, timing.period, interval, max_cycles);
  let new_cycles = now.count - cycles_until(steps - 1.0, timing.period, interval, max_cycles).count;
  let each = select(desc.count, to_count(ceil(f32(desc.count) * lod_rate_scale())), lod_rate_scale() < 1.0);
  let count = select(multiply_saturating(new_cycles, each), 0u, has_flag(STOPPED) || is_nan(desc.time));
  return BurstStep(saturate(now.steps_ago), count, !LOOPS && now.count >= max_cycles);
}

// How far the emitter's `position` moves in this step. It leaves the inputs interpolated.
fn emitter_displacement(p: Particle, in_world: bool) -> vec3f {
  var span = vec2f(1.0, 0.0);
  if LOOPS {
    // The jump at the start of a loop is not motion, so only the longer part of the step, before or after it, is
    // measured.
    set_clock(0.0);
    let restart = emitter_time() * STEPS_PER_SECOND;
    const RESTART_MARGIN = 0.1;
    span = select(vec2f(1.0, restart + RESTART_MARGIN), vec2f(min(restart - RESTART_MARGIN, 1.0), 0.0), restart > 0.5);
  }
  interpolate_inputs(span.x);
  var start = initial_position_value(p);
  interpolate_inputs(span.y);
  var end = initial_position_value(p);
  if in_world {
    start = vec4f(start, 1.0) * world_from_local_at(span.x);
    end = vec4f(end, 1.0) * world_from_local_at(span.y);
  }
  return (end - start) / (span.x - span.y);
}

// The births that the rate gives in one step, evenly spaced.
struct RateBirths {
  births: u32,
  per_step: f32,
  // The rate accumulator after the last of them, in births.
  remainder: f32,
  // Steps since the emitter's duration ended.
  lag: f32,
}

fn rate_birth_age(rate: RateBirths, index: u32) -> f32 {
  return saturate(rate.lag + (rate.remainder + f32(rate.births - 1u - index)) / max(rate.per_step, 1e-30));
}

fn rate_births_older_than(rate: RateBirths, age: f32) -> u32 {
  return rate.births - min(to_count((age - rate.lag) * rate.per_step - rate.remainder + 1.0), rate.births);
}

// Births are numbered in order of time, with the bursts merged among the rate's births.
fn birth_age_with_bursts(rate: RateBirths, birth: u32) -> f32 {
  var rate_index = birth;
  for (var i = 0u; i != BURST_COUNT; i++) {
    let current = evaluate_burst(i);
    if current.count == 0u {
      continue;
    }
    var first = rate_births_older_than(rate, current.age);
    for (var j = 0u; j != BURST_COUNT; j++) {
      let other = evaluate_burst(j);
      if other.age > current.age || (other.age == current.age && j < i) {
        first = add_saturating(first, other.count);
      }
    }
    if birth >= first {
      if birth - first < current.count {
        return current.age;
      }
      rate_index -= current.count;
    }
  }
  return rate_birth_age(rate, rate_index);
}
