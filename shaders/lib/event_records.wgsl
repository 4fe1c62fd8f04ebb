// Sub-emitter events. A parent particle stores one record, beside its state, for each trigger.
#import "lib/state.wgsl"

const BIRTH = 0u;
const DEATH = 1u;
const COLLISION = 2u;
const LIFE = 3u;

struct EventRecord {
  events: u32,
  // The time of the first event, and the parent's state at that time.
  steps_ago: f32,
  age: f32,
  position: vec3f,
  velocity: vec3f,
  // The surface normal. For LIFE: the rate accumulator, and the interval between events in steps.
  payload: vec3f,
}

// `at` is the parent's index in `state`.
fn event_record_index(at: u32, trigger: u32) -> u32 {
  return at + (FIRST_EVENT_RECORD_ARRAY + trigger * EVENT_RECORD_ARRAYS) * BLOCK_SLOTS;
}

fn read_event_record(index: u32) -> EventRecord {
  let header = bitcast<vec3f>(state[index].yzw);
  let position = bitcast<vec4f>(state[index + BLOCK_SLOTS]);
  let velocity = bitcast<vec4f>(state[index + 2u * BLOCK_SLOTS]);
  return EventRecord(state[index].x, header.x, header.y, position.xyz, velocity.xyz,
    vec3f(header.z, position.w, velocity.w));
}
