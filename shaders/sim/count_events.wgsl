// Counts the events of each block, segment and instance.
#import "sim/event_routing.wgsl"

@binding(auto) var<storage, read_write> block_events: array<u32>;
@binding(auto) var<storage, read_write> segment_events: array<atomic<u32>>;
@binding(auto) var<storage, read_write> child_emissions: array<Emission>;

var<workgroup> tally: atomic<u32>;

// A count that wraps has 2^32 more events that are not delivered.
fn carry_from(instance: u32, before: u32, added: u32) {
  if before > ~added {
    atomicAdd(&child_emissions[instance].excess_events[1], 1u);
  }
}

@compute @workgroup_size(BLOCK_SLOTS)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
  let block = block_list.blocks[group.x];
  let events = events_of(block, lane);
  if lane == 0u {
    atomicStore(&tally, 0u);
  }
  workgroupBarrier();
  if events != 0u {
    atomicAdd(&tally, min(events, MAX_EVENTS_PER_PARTICLE));
  }
  if events > MAX_EVENTS_PER_PARTICLE {
    let excess = events - MAX_EVENTS_PER_PARTICLE;
    carry_from(block.instance, atomicAdd(&child_emissions[block.instance].excess_events[0], excess), excess);
  }
  workgroupBarrier();
  if lane == 0u {
    let total = atomicLoad(&tally);
    block_events[block_number(block)] = total;
    if total != 0u {
      atomicAdd(&segment_events[block.segment], total);
      carry_from(block.instance, atomicAdd(&child_emissions[block.instance].events, total), total);
      atomicStore(&child_emissions[block.instance].first_event, block.instance * event_routing.instance_events);
    }
  }
}
