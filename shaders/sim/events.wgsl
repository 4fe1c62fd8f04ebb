// Records a particle's events of this step, for its sub-emitters.
#import "lib/event_records.wgsl"
#import "sim/collide.wgsl"
#writes state

// A particle's path through its part of the step.
struct Trajectory {
  start: Particle,
  end: Particle,
  steps: f32,
  // The time of its death, or -1.
  death_steps_ago: f32,
  is_valid: bool,
}

// Interpolates the trajectory. It is exact under constant acceleration, and passes through the last contact.
fn particle_at_time(trajectory: Trajectory, steps_ago: f32) -> Particle {
  var start = trajectory.start;
  var p = trajectory.end;
  var span = vec2f(trajectory.steps, 0.0);
  if HAS_COLLIDERS && last_touch.happened {
    if steps_ago >= last_touch.steps_ago {
      p.position = last_touch.point;
      p.velocity = last_touch.velocity;
      span.y = last_touch.steps_ago;
    } else {
      start.position = last_touch.point;
      start.velocity = p.velocity;
      span.x = last_touch.steps_ago;
    }
  }
  let t = saturate((steps_ago - span.y) / max(span.x - span.y, 1e-20));
  let seconds = (span.x - span.y) * STEP_SECONDS;
  p.position = mix(p.position, start.position, t) - move_acceleration * (0.5 * seconds * seconds * t * (1.0 - t));
  p.velocity = mix(p.velocity, start.velocity, t);
  p.age = max(p.age - steps_ago * STEP_SECONDS, 0.0);
  return p;
}

fn record_if_condition(trigger: u32, p: Particle, steps_ago: f32, normal: vec3f) -> EventRecord {
  set_clock(steps_ago);
  event.normal = normal;
  return EventRecord(u32(trigger_condition(trigger, p)), steps_ago, p.age, p.position, p.velocity, normal);
}

// The rate accumulator is in births times steps a second, in which integer rates add up exactly. As with an emitter's
// rate, the first event is immediate, and one that is due exactly at the end is dropped.
fn record_life_events(trigger: u32, trajectory: Trajectory, old_accumulator: f32) -> EventRecord {
  let end = max(trajectory.death_steps_ago, 0.0);
  let midpoint = particle_at_time(trajectory, 0.5 * (trajectory.steps + end));
  set_clock(0.5 * (trajectory.steps + end));
  let requested_rate = trigger_rate(trigger, midpoint);
  if !is_positive(requested_rate) || !trigger_condition(trigger, midpoint) {
    return EventRecord(0u, 0.0, 0.0, vec3f(), vec3f(), vec3f(old_accumulator, 0.0, 0.0));
  }
  let rate = min(requested_rate, 4e9 * STEPS_PER_SECOND);
  let accumulator = old_accumulator + rate * (trajectory.steps - end);
  let events = floor(max(accumulator / STEPS_PER_SECOND + select(1e-4, -1e-3, trajectory.death_steps_ago >= 0.0), 0.0));
  let steps_ago = clamp(trajectory.steps - (STEPS_PER_SECOND - old_accumulator) / rate, end, trajectory.steps);
  let p = particle_at_time(trajectory, steps_ago);
  // If there are more than MAX_EVENTS_PER_PARTICLE, those that are sent are spread over the same time.
  let interval = STEPS_PER_SECOND / rate * max(events / f32(MAX_EVENTS_PER_PARTICLE), 1.0);
  let remainder = clamp(accumulator - events * STEPS_PER_SECOND, -STEPS_PER_SECOND, 2.0 * STEPS_PER_SECOND);
  return EventRecord(u32(events), steps_ago, p.age, p.position, p.velocity, vec3f(remainder, interval, 0.0));
}

fn event_record_for(trigger: u32, trajectory: Trajectory, old_index: u32) -> EventRecord {
  let up = vec3f(0.0, 1.0, 0.0);
  let on = trigger_on(trigger);
  if on == BIRTH && old_index == NEWBORN {
    return record_if_condition(trigger, trajectory.start, trajectory.steps, up);
  }
  if on == DEATH && trajectory.death_steps_ago >= 0.0 {
    let died_on_contact = last_touch.was_fatal && trajectory.death_steps_ago == last_touch.steps_ago;
    return record_if_condition(trigger, particle_at_time(trajectory, trajectory.death_steps_ago),
      trajectory.death_steps_ago, select(up, last_touch.normal, died_on_contact));
  }
  if on == COLLISION && first_impact.happened && first_impact.steps_ago >= trajectory.death_steps_ago {
    var p = particle_at_time(trajectory, first_impact.steps_ago);
    p.position = first_impact.point;
    p.velocity = first_impact.velocity;
    return record_if_condition(trigger, p, first_impact.steps_ago, first_impact.normal);
  }
  if on == LIFE {
    var accumulator = STEPS_PER_SECOND;
    if old_index != NEWBORN {
      accumulator = read_event_record(event_record_index(old_index, trigger)).payload.x;
    }
    return record_life_events(trigger, trajectory, accumulator);
  }
  return EventRecord();
}

fn has_life_trigger() -> bool {
  var found = false;
  for (var trigger = 0u; trigger != TRIGGER_COUNT; trigger++) {
    found |= trigger_on(trigger) == LIFE;
  }
  return found;
}

fn record_events(trajectory: Trajectory, old_index: u32, at: u32) {
  let saved_event = event;
  for (var trigger = 0u; trigger != TRIGGER_COUNT; trigger++) {
    event.normal = vec3f(0.0, 1.0, 0.0);
    let record = event_record_for(trigger, trajectory, old_index);
    let events = select(0u, record.events, trajectory.is_valid);
    let index = event_record_index(at, trigger);
    state[index] = vec4u(events, bitcast<vec3u>(vec3f(record.steps_ago, record.age, record.payload.x)));
    if events != 0u {
      state[index + BLOCK_SLOTS] = bitcast<vec4u>(vec4f(record.position, record.payload.y));
      state[index + 2u * BLOCK_SLOTS] = bitcast<vec4u>(vec4f(record.velocity, record.payload.z));
    }
  }
  event = saved_event;
}
