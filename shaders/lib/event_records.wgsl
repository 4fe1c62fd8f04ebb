// What a parent's step leaves beside its state for each trigger that it feeds.
#import "lib/state.wgsl"

const BIRTH = 0u;
const DEATH = 1u;
const COLLISION = 2u;
const LIFE = 3u;

struct EventRecord {
  events: u32,
  // Of the first: how many steps ago it was, and the parent as it was then.
  ago: f32,
  age: f32,
  position: vec3f,
  velocity: vec3f,
  // The surface's normal. Through life: what the rate is owed, and the steps between events.
  detail: vec3f,
}

// `at` is the parent's index in `state`.
fn event_record_index(at: u32, trigger: u32) -> u32 {
  return at + (FIRST_EVENT_RECORD_ARRAY + trigger * EVENT_RECORD_ARRAYS) * BLOCK_SLOTS;
}

fn read_event_record(index: u32) -> EventRecord {
  let head = bitcast<vec3f>(state[index].yzw);
  let place = bitcast<vec4f>(state[index + BLOCK_SLOTS]);
  let motion = bitcast<vec4f>(state[index + 2u * BLOCK_SLOTS]);
  return EventRecord(state[index].x, head.x, head.y, place.xyz, motion.xyz, vec3f(head.z, place.w, motion.w));
}
