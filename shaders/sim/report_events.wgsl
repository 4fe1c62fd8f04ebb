// Appends the collisions and deaths that an emitter reports to the host's events, one workgroup a block. The generated
// code declares FIRST_REPORT, the index of the first of its triggers that is a report.
#import "shared/world.wgsl"
#import "lib/block_list.wgsl"
#import "lib/event_records.wgsl"

struct HostEvents {
  // It goes on counting when the list is full.
  count: atomic<u32>,
  events: array<HostEvent>,
}

@binding(auto) var<storage, read_write> host_events: HostEvents;

fn report_event(record: EventRecord, on: u32, particle: u32) {
  var out = HostEvent(record.position, table.rows[instance_index].instance.instance_handle, record.payload,
    2u * emitter_index() + u32(on == COLLISION), record.velocity, particle);
  if LOCAL_SPACE {
    let world_from_local = world_from_local_at(record.steps_ago);
    out.position = vec4f(out.position, 1.0) * world_from_local;
    out.normal = transform_normal(world_from_local, out.normal);
    out.velocity = vec4f(out.velocity, 0.0) * world_from_local;
  }
  let index = atomicAdd(&host_events.count, 1u);
  if index < arrayLength(&host_events.events) {
    host_events.events[index] = out;
  }
}

@compute @workgroup_size(BLOCK_SLOTS)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
  let block = block_list.blocks[group.x];
  enter_instance(block.instance);
  if group.x >= block_list.args.count || lane >= block.filled || !has_flag(STEPPING) || has_flag(WARMING) {
    return;
  }
  let at = state_index(block.index * BLOCK_SLOTS + lane, block.side);
  for (var trigger = FIRST_REPORT; trigger < TRIGGER_COUNT; trigger++) {
    if state[event_record_index(at, trigger)].x != 0u {
      report_event(read_event_record(event_record_index(at, trigger)), trigger_on(trigger), state[at + BLOCK_SLOTS].w);
    }
  }
}
