// Writes each event to the child's inbox, in the order in which the parents are stored.
#import "lib/scan.wgsl"
#import "sim/route.wgsl"

@group(0) @binding(5) var<storage> block_events: array<u32>;
@group(0) @binding(6) var<storage> segment_events: array<u32>;
@group(0) @binding(7) var<storage, read_write> inbox: array<vec4u>;

// This lane's part of the events that come before the block's. More than the inbox holds need not be counted.
fn some_earlier_events(block: Block, lane: u32) -> u32 {
  let place = block.index % route.segment_blocks;
  var sum = 0u;
  if lane < place {
    sum = block_events[block_number(block) - place + lane];
  }
  for (var s = block.instance * route.instance_segments + lane; s < block.segment; s += BLOCK_SLOTS) {
    sum = min(sum + segment_events[s], MOST_DELIVERED);
  }
  return sum;
}

// The parent, some steps after its first event of the step. Its way from there runs by its last bounce.
fn later_on(end: Particle, note: Note, steps: f32) -> Particle {
  let ago = note.ago - steps;
  var p = end;
  p.age = note.age + steps * STEP_SECONDS;
  p.position = note.position + (end.position - note.position) * (steps / max(note.ago, 1e-20));
  p.velocity = note.velocity + (end.velocity - note.velocity) * (steps / max(note.ago, 1e-20));
  if HAS_COLLIDERS && steps > 0.0 && detour.ago >= 0.0 && detour.ago < note.ago {
    let bounce = end.position - end.velocity * (min(ago, detour.ago) * STEP_SECONDS);
    p.position = mix(note.position, bounce, min(steps / (note.ago - detour.ago), 1.0));
    p.velocity = select(end.velocity, note.velocity, ago > detour.ago);
  }
  return p;
}

fn deliver(at: u32, particle: Particle, ago: f32, normal: vec3f) {
  var p = particle;
  event.normal = normal;
  if LOCAL_SPACE != CHILD_IS_LOCAL {
    var child_from_parent = world_from_local_at(ago);
    if CHILD_IS_LOCAL {
      child_from_parent = inverse_of(child_from_parent);
    }
    p.position = vec4f(p.position, 1.0) * child_from_parent;
    p.velocity = vec4f(p.velocity, 0.0) * child_from_parent;
    event.normal = normal_through(child_from_parent, normal);
  }
  inbox[at] = bitcast<vec4u>(vec4f(p.position, ago));
  bequeath(p, at);
}

@compute @workgroup_size(BLOCK_SLOTS)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
  let block = list.blocks[group.x];
  if block_events[block_number(block)] == 0u {
    return;
  }
  let events = min(events_of(block, lane), MOST_EVENTS);
  let scanned = scan(lane, vec2u(events, some_earlier_events(block, lane)));
  let first = scanned.total.y + scanned.before.x;
  if events == 0u || first >= route.instance_events {
    return;
  }
  enter_instance(block.instance);
  let slot = block.index * BLOCK_SLOTS + lane;
  let end = load_particle(slot, block.side).particle;
  let note = read_note(note_index(state_index(slot, block.side), TRIGGER));
  for (var i = 0u; i < min(events, route.instance_events - first); i++) {
    let later = min(f32(i) * select(0.0, note.detail.y, i > 0u), note.ago);
    let p = later_on(end, note, later);
    let at = (block.instance * route.instance_events + first + i) * CHILD_RECORD_VECTORS;
    deliver(at, p, note.ago - later, select(note.detail, vec3f(0.0, 1.0, 0.0), TRIGGER_ON == LIFE));
  }
}
