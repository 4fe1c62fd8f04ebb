// When, within a step, each birth happens. Instants are given as ages: steps before the step's end.
#import "lib/effect.wgsl"

// Rates and bursts draw their random numbers as this particle would.
const NO_PARTICLE = 0xffffffffu;

struct Burst {
  time: f32,
  count: u32,
}

struct DueBurst {
  age: f32,
  count: u32,
}

fn add_saturating(a: u32, b: u32) -> u32 {
  return a + min(b, ~a);
}

fn due_burst(index: u32) -> DueBurst {
  let planned = burst(index);
  let steps = to_steps(max(planned.time, 0.0));
  let is_due = is_finite(steps) && steps < 4e9 && u32(ceil(steps)) == table.rows[instance_index].instance.step;
  return DueBurst(ceil(steps) - steps, select(0u, planned.count, is_due && !is_nan(planned.time)));
}

// The births that the rate gives in one step, evenly spaced.
struct Stream {
  births: u32,
  per_step: f32,
  // How far the rate's integral has gone past the last of them.
  remainder: f32,
}

fn stream_age(stream: Stream, index: u32) -> f32 {
  return saturate((stream.remainder + f32(stream.births - 1u - index)) / max(stream.per_step, 1e-30));
}

fn stream_births_older_than(stream: Stream, age: f32) -> u32 {
  return stream.births - min(to_count(age * stream.per_step - stream.remainder + 1.0), stream.births);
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
