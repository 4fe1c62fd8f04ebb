// Notes what happened to a particle in its step, for the emitters that it triggers.
#import "lib/event_records.wgsl"
#import "sim/collide.wgsl"
#writes state

// In place of the index of a particle's old state.
const NEWBORN = 0xffffffffu;

// A particle's way through its part of the step.
struct Trajectory {
  start: Particle,
  end: Particle,
  steps: f32,
  // How many steps ago it died, or -1.
  died: f32,
  is_valid: bool,
}

// Exact under constant acceleration, and never behind what it has bounced off.
fn particle_when(trajectory: Trajectory, ago: f32) -> Particle {
  var start = trajectory.start;
  var p = trajectory.end;
  var span = vec2f(trajectory.steps, 0.0);
  if HAS_COLLIDERS && last_touch.happened {
    if ago >= last_touch.ago {
      p.position = last_touch.point;
      p.velocity = last_touch.velocity;
      span.y = last_touch.ago;
    } else {
      start.position = last_touch.point;
      start.velocity = p.velocity;
      span.x = last_touch.ago;
    }
  }
  let back = saturate((ago - span.y) / max(span.x - span.y, 1e-20));
  let seconds = (span.x - span.y) * STEP_SECONDS;
  p.position = mix(p.position, start.position, back) - move_acceleration * (0.5 * seconds * seconds * back * (1.0 - back));
  p.velocity = mix(p.velocity, start.velocity, back);
  p.age = max(p.age - ago * STEP_SECONDS, 0.0);
  return p;
}

fn record_if_wanted(trigger: u32, p: Particle, ago: f32, normal: vec3f) -> EventRecord {
  set_clock(ago);
  event.normal = normal;
  return EventRecord(u32(trigger_wants(trigger, p)), ago, p.age, p.position, p.velocity, normal);
}

// The rate's integral is kept in births times steps a second, in which whole rates add up exactly. As with an emitter's
// rate, the first event comes at once, and one that is due at the very end is too late.
fn record_life_events(trigger: u32, trajectory: Trajectory, owed_before: f32) -> EventRecord {
  let end = max(trajectory.died, 0.0);
  let halfway = particle_when(trajectory, 0.5 * (trajectory.steps + end));
  set_clock(0.5 * (trajectory.steps + end));
  let asked = trigger_rate(trigger, halfway);
  if !is_positive(asked) || !trigger_wants(trigger, halfway) {
    return EventRecord(0u, 0.0, 0.0, vec3f(), vec3f(), vec3f(owed_before, 0.0, 0.0));
  }
  let rate = min(asked, 4e9 * STEPS_PER_SECOND);
  let owed = owed_before + rate * (trajectory.steps - end);
  let events = floor(max(owed / STEPS_PER_SECOND + select(1e-4, -1e-3, trajectory.died >= 0.0), 0.0));
  let ago = clamp(trajectory.steps - (STEPS_PER_SECOND - owed_before) / rate, end, trajectory.steps);
  let p = particle_when(trajectory, ago);
  // Where only some can be delivered, those are spread over the same time.
  let interval = STEPS_PER_SECOND / rate * max(events / f32(MAX_EVENTS_PER_PARTICLE), 1.0);
  let left = clamp(owed - events * STEPS_PER_SECOND, -STEPS_PER_SECOND, 2.0 * STEPS_PER_SECOND);
  return EventRecord(u32(events), ago, p.age, p.position, p.velocity, vec3f(left, interval, 0.0));
}

fn event_record_for(trigger: u32, trajectory: Trajectory, was_at: u32) -> EventRecord {
  let up = vec3f(0.0, 1.0, 0.0);
  let on = trigger_on(trigger);
  if on == BIRTH && was_at == NEWBORN {
    return record_if_wanted(trigger, trajectory.start, trajectory.steps, up);
  }
  if on == DEATH && trajectory.died >= 0.0 {
    let was_struck = last_touch.was_fatal && trajectory.died == last_touch.ago;
    return record_if_wanted(trigger, particle_when(trajectory, trajectory.died), trajectory.died, select(up, last_touch.normal, was_struck));
  }
  if on == COLLISION && first_impact.happened && first_impact.ago >= trajectory.died {
    var p = particle_when(trajectory, first_impact.ago);
    p.position = first_impact.point;
    p.velocity = first_impact.velocity;
    return record_if_wanted(trigger, p, first_impact.ago, first_impact.normal);
  }
  if on == LIFE {
    var owed = STEPS_PER_SECOND;
    if was_at != NEWBORN {
      owed = read_event_record(event_record_index(was_at, trigger)).detail.x;
    }
    return record_life_events(trigger, trajectory, owed);
  }
  return EventRecord();
}

fn triggers_through_life() -> bool {
  var found = false;
  for (var trigger = 0u; trigger != TRIGGER_COUNT; trigger++) {
    found |= trigger_on(trigger) == LIFE;
  }
  return found;
}

fn record_events(trajectory: Trajectory, was_at: u32, at: u32) {
  let own_event = event;
  for (var trigger = 0u; trigger != TRIGGER_COUNT; trigger++) {
    event.normal = vec3f(0.0, 1.0, 0.0);
    let record = event_record_for(trigger, trajectory, was_at);
    let events = select(0u, record.events, trajectory.is_valid);
    let index = event_record_index(at, trigger);
    state[index] = vec4u(events, bitcast<vec3u>(vec3f(record.ago, record.age, record.detail.x)));
    if events != 0u {
      state[index + BLOCK_SLOTS] = bitcast<vec4u>(vec4f(record.position, record.detail.y));
      state[index + 2u * BLOCK_SLOTS] = bitcast<vec4u>(vec4f(record.velocity, record.detail.z));
    }
  }
  event = own_event;
}
