// Writes the events to the sub-emitter's queue at offsets from a prefix sum, so that they are in the parents' storage
// order.
#import "lib/scan.wgsl"
#import "sim/event_routing.wgsl"

@binding(auto) var<storage> block_events: array<u32>;
@binding(auto) var<storage> segment_events: array<u32>;
@binding(auto) var<storage, read_write> event_queue: array<vec4u>;

// This lane's partial sum of the events before the block. It saturates, since the queue holds no more.
fn partial_event_offset(block: Block, lane: u32) -> u32 {
  let block_in_segment = block.index % event_routing.segment_blocks;
  var sum = 0u;
  if lane < block_in_segment {
    sum = block_events[global_block_index(block) - block_in_segment + lane];
  }
  for (var s = block.instance * event_routing.instance_segments + lane; s < block.segment; s += BLOCK_SLOTS) {
    sum = min(sum + segment_events[s], MAX_EVENTS_PER_STEP);
  }
  return sum;
}

// Interpolates the parent `steps` after its first event of the step, through its last bounce.
fn parent_after(end: Particle, record: EventRecord, steps: f32) -> Particle {
  let steps_ago = record.steps_ago - steps;
  var p = end;
  p.age = record.age + steps * STEP_SECONDS;
  p.position = record.position + (end.position - record.position) * (steps / max(record.steps_ago, 1e-20));
  p.velocity = record.velocity + (end.velocity - record.velocity) * (steps / max(record.steps_ago, 1e-20));
  if HAS_COLLIDERS && steps > 0.0 && last_bounce.steps_ago >= 0.0 && last_bounce.steps_ago < record.steps_ago {
    let bounce = end.position - end.velocity * (min(steps_ago, last_bounce.steps_ago) * STEP_SECONDS);
    p.position = mix(record.position, bounce, min(steps / (record.steps_ago - last_bounce.steps_ago), 1.0));
    p.velocity = select(end.velocity, record.velocity, steps_ago > last_bounce.steps_ago);
  }
  return p;
}

fn write_event(at: u32, particle: Particle, steps_ago: f32, normal: vec3f) {
  var p = particle;
  event.normal = normal;
  if LOCAL_SPACE != CHILD_IS_LOCAL {
    var child_from_parent = world_from_local_at(steps_ago);
    if CHILD_IS_LOCAL {
      child_from_parent = affine_inverse(child_from_parent);
    }
    p.position = vec4f(p.position, 1.0) * child_from_parent;
    p.velocity = vec4f(p.velocity, 0.0) * child_from_parent;
    event.normal = transform_normal(child_from_parent, normal);
  }
  event_queue[at] = bitcast<vec4u>(vec4f(p.position, steps_ago));
  write_inherited(p, at);
}

@compute @workgroup_size(BLOCK_SLOTS)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
  let block = block_list.blocks[group.x];
  if group.x >= block_list.args.count || block_events[global_block_index(block)] == 0u {
    return;
  }
  let events = min(event_count_of(block, lane), MAX_EVENTS_PER_PARTICLE);
  let scanned = scan(lane, vec2u(events, partial_event_offset(block, lane)));
  let first = scanned.total.y + scanned.exclusive.x;
  if events == 0u || first >= event_routing.instance_events {
    return;
  }
  enter_instance(block.instance);
  let slot = block.index * BLOCK_SLOTS + lane;
  let end = load_particle(slot, block.side).particle;
  let record = read_event_record(event_record_index(state_index(slot, block.side), TRIGGER));
  for (var i = 0u; i < min(events, event_routing.instance_events - first); i++) {
    let delay = min(f32(i) * select(0.0, record.payload.y, i > 0u), record.steps_ago);
    let p = parent_after(end, record, delay);
    let at = (block.instance * event_routing.instance_events + first + i) * CHILD_RECORD_VECTORS;
    write_event(at, p, record.steps_ago - delay, select(record.payload, vec3f(0.0, 1.0, 0.0), TRIGGER_ON == LIFE));
  }
}
