// Counts the events of each block, segment and instance.
#import "sim/route.wgsl"

@group(0) @binding(5) var<storage, read_write> block_events: array<u32>;
@group(0) @binding(6) var<storage, read_write> segment_events: array<atomic<u32>>;
@group(0) @binding(7) var<storage, read_write> child_emissions: array<Emission>;

var<workgroup> tally: atomic<u32>;

@compute @workgroup_size(BLOCK_SLOTS)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
  let block = list.blocks[group.x];
  let events = events_of(block, lane);
  if lane == 0u {
    atomicStore(&tally, 0u);
  }
  workgroupBarrier();
  if events != 0u {
    atomicAdd(&tally, events);
  }
  workgroupBarrier();
  if lane == 0u {
    let total = atomicLoad(&tally);
    block_events[block_number(block)] = total;
    if total != 0u {
      atomicAdd(&segment_events[block.segment], total);
      atomicAdd(&child_emissions[block.instance].events, total);
      atomicStore(&child_emissions[block.instance].first_event, block.instance * route.instance_events);
    }
  }
}
