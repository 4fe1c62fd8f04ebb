// Writes each event to the child's inbox, in the order in which the parents are stored.
#import "lib/scan.wgsl"
#import "sim/event_routing.wgsl"

@binding(auto) var<storage> block_events: array<u32>;
@binding(auto) var<storage> segment_events: array<u32>;
@binding(auto) var<storage, read_write> event_queue: array<vec4u>;

// This lane's part of the events that come before the block's. More than the inbox holds need not be counted.
fn some_earlier_events(block: Block, lane: u32) -> u32 {
  let place = block.index % event_routing.segment_blocks;
  var sum = 0u;
  if lane < place {
    sum = block_events[block_number(block) - place + lane];
  }
  for (var s = block.instance * event_routing.instance_segments + lane; s < block.segment; s += BLOCK_SLOTS) {
    sum = min(sum + segment_events[s], MAX_EVENTS_PER_STEP);
  }
  return sum;
}

// The parent, some steps after its first event of the step. Its way from there runs by its last bounce.
fn later_on(end: Particle, record: EventRecord, steps: f32) -> Particle {
  let ago = record.ago - steps;
  var p = end;
  p.age = record.age + steps * STEP_SECONDS;
  p.position = record.position + (end.position - record.position) * (steps / max(record.ago, 1e-20));
  p.velocity = record.velocity + (end.velocity - record.velocity) * (steps / max(record.ago, 1e-20));
  if HAS_COLLIDERS && steps > 0.0 && last_bounce.ago >= 0.0 && last_bounce.ago < record.ago {
    let bounce = end.position - end.velocity * (min(ago, last_bounce.ago) * STEP_SECONDS);
    p.position = mix(record.position, bounce, min(steps / (record.ago - last_bounce.ago), 1.0));
    p.velocity = select(end.velocity, record.velocity, ago > last_bounce.ago);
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
  event_queue[at] = bitcast<vec4u>(vec4f(p.position, ago));
  write_inherited(p, at);
}

@compute @workgroup_size(BLOCK_SLOTS)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
  let block = block_list.blocks[group.x];
  if block_events[block_number(block)] == 0u {
    return;
  }
  let events = min(events_of(block, lane), MAX_EVENTS_PER_PARTICLE);
  let scanned = scan(lane, vec2u(events, some_earlier_events(block, lane)));
  let first = scanned.total.y + scanned.before.x;
  if events == 0u || first >= event_routing.instance_events {
    return;
  }
  enter_instance(block.instance);
  let slot = block.index * BLOCK_SLOTS + lane;
  let end = load_particle(slot, block.side).particle;
  let record = read_event_record(event_record_index(state_index(slot, block.side), TRIGGER));
  for (var i = 0u; i < min(events, event_routing.instance_events - first); i++) {
    let later = min(f32(i) * select(0.0, record.detail.y, i > 0u), record.ago);
    let p = later_on(end, record, later);
    let at = (block.instance * event_routing.instance_events + first + i) * CHILD_RECORD_VECTORS;
    deliver(at, p, record.ago - later, select(record.detail, vec3f(0.0, 1.0, 0.0), TRIGGER_ON == LIFE));
  }
}
