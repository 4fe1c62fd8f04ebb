// When, within a step, each birth happens. Instants are given as ages: steps before the step's end.
#import "lib/timing.wgsl"

const ENDLESS = 4000000000u;

struct Burst {
  time: f32,
  count: u32,
  interval: f32,
  cycles: u32,
}

struct DueBurst {
  age: f32,
  count: u32,
  is_over: bool,
}

fn add_saturating(a: u32, b: u32) -> u32 {
  return a + min(b, ~a);
}

fn multiply_saturating(a: u32, b: u32) -> u32 {
  return select(a * b, 0xffffffffu, a > 0xffffffffu / max(b, 1u) && b != 0u);
}

// How often a burst has fired, and how many steps ago it last did.
struct Firings {
  count: u32,
  ago: f32,
}

// `steps` after its first firing. It fires `most` times in each `period`.
fn firings_by(steps: f32, period: f32, interval: f32, most: u32) -> Firings {
  if steps < 0.0 || most == 0u {
    return Firings();
  }
  let periods = whole_periods(steps, period);
  let within = steps - periods * period;
  let repeats = min(to_count((within + steps * ROUNDING) / interval), most - 1u);
  return Firings(u32(periods) * most + repeats + 1u, within - f32(repeats) * interval);
}

// Firings of one burst that fall in one step come together, at the time of the last.
fn due_burst(index: u32) -> DueBurst {
  let planned = burst(index);
  let window = emitter_window();
  let left = window.duration - to_steps(max(planned.time, 0.0));
  let interval = period_of(select(LARGE_FLOAT, planned.interval, is_positive(planned.interval)));
  let most = select(0u, min(planned.cycles, max(to_count(ceil(left / interval * (1.0 - ROUNDING))), 1u)), left > 0.0);
  let endless_period = select(window.period, interval, !LOOPS && most >= ENDLESS);
  let steps = steps_since(window.delay + max(planned.time, 0.0), endless_period);
  let now = firings_by(steps, window.period, interval, most);
  let firings = now.count - firings_by(steps - 1.0, window.period, interval, most).count;
  let count = select(multiply_saturating(firings, planned.count), 0u, has_flag(STOPPED) || is_nan(planned.time));
  return DueBurst(saturate(now.ago), count, !LOOPS && now.count >= most);
}

fn births_fired_by_host() -> u32 {
  return table.rows[instance_index].fired[EMITTER_INDEX / 4u][EMITTER_INDEX % 4u];
}

// How far the emitter's `position` moves in this step. It leaves the inputs swept.
fn emitter_travel(p: Particle, in_world: bool) -> vec3f {
  var span = vec2f(1.0, 0.0);
  if LOOPS {
    // A path that starts over has not travelled back. The longer side of that instant stands for the step.
    set_clock(0.0);
    let restart = emitter_time() * STEPS_PER_SECOND;
    span = select(vec2f(1.0, restart + 0.1), vec2f(min(restart - 0.1, 1.0), 0.0), restart > 0.5);
  }
  sweep_inputs(span.x);
  var start = initial_position_value(p);
  sweep_inputs(span.y);
  var end = initial_position_value(p);
  if in_world {
    start = vec4f(start, 1.0) * world_from_local_at(span.x);
    end = vec4f(end, 1.0) * world_from_local_at(span.y);
  }
  return (end - start) / (span.x - span.y);
}

// The births that the rate gives in one step, evenly spaced.
struct Stream {
  births: u32,
  per_step: f32,
  // How far the rate's integral has gone past the last of them.
  remainder: f32,
  // Steps since the emitter's duration ran out.
  lag: f32,
}

fn stream_age(stream: Stream, index: u32) -> f32 {
  return saturate(stream.lag + (stream.remainder + f32(stream.births - 1u - index)) / max(stream.per_step, 1e-30));
}

fn stream_births_older_than(stream: Stream, age: f32) -> u32 {
  return stream.births - min(to_count((age - stream.lag) * stream.per_step - stream.remainder + 1.0), stream.births);
}

// Births are numbered in order of time, with bursts in their places among the stream.
fn age_among_bursts(stream: Stream, birth: u32) -> f32 {
  var in_stream = birth;
  for (var i = 0u; i != BURST_COUNT; i++) {
    let due = due_burst(i);
    if due.count == 0u {
      continue;
    }
    var first = stream_births_older_than(stream, due.age);
    for (var j = 0u; j != BURST_COUNT; j++) {
      let other = due_burst(j);
      if other.age > due.age || (other.age == due.age && j < i) {
        first = add_saturating(first, other.count);
      }
    }
    if birth >= first {
      if birth - first < due.count {
        return due.age;
      }
      in_stream -= due.count;
    }
  }
  return stream_age(stream, in_stream);
}
