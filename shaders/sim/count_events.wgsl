// Counts the events of each block, segment and instance.
#import "sim/event_routing.wgsl"

@binding(auto) var<storage, read_write> block_events: array<u32>;
@binding(auto) var<storage, read_write> segment_events: array<atomic<u32>>;
@binding(auto) var<storage, read_write> child_emissions: array<Emission>;

var<workgroup> block_total: atomic<u32>;

// When a 32-bit count wraps, 2^32 events are added to those that were dropped.
fn carry_overflow(instance: u32, before: u32, added: u32) {
  if before > ~added {
    atomicAdd(&child_emissions[instance].excess_events[1], 1u);
  }
}

@compute @workgroup_size(BLOCK_SLOTS)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
  if group.x >= block_list.args.count {
    return;
  }
  let block = block_list.blocks[group.x];
  let events = event_count_of(block, lane);
  if lane == 0u {
    atomicStore(&block_total, 0u);
  }
  workgroupBarrier();
  if events != 0u {
    atomicAdd(&block_total, min(events, MAX_EVENTS_PER_PARTICLE));
  }
  if events > MAX_EVENTS_PER_PARTICLE {
    let excess = events - MAX_EVENTS_PER_PARTICLE;
    carry_overflow(block.instance, atomicAdd(&child_emissions[block.instance].excess_events[0], excess), excess);
  }
  workgroupBarrier();
  if lane == 0u {
    let total = atomicLoad(&block_total);
    block_events[global_block_index(block)] = total;
    if total != 0u {
      atomicAdd(&segment_events[block.segment], total);
      carry_overflow(block.instance, atomicAdd(&child_emissions[block.instance].events, total), total);
      atomicStore(&child_emissions[block.instance].first_event, block.instance * event_routing.instance_events);
    }
  }
}
