// Common to the two kernels that send a parent's events to one sub-emitter. Each has a workgroup for each of the
// parent's blocks. The generated code declares the parent's particle, and the TRIGGER index.
#import "lib/block_list.wgsl"
#import "lib/event_records.wgsl"

@binding(auto) var<uniform> event_routing: EventRouting;

// Includes any past MAX_EVENTS_PER_PARTICLE.
fn event_count_of(block: Block, lane: u32) -> u32 {
  if lane >= block.filled || (table.rows[block.instance].instance.flags & STEPPING) == 0u {
    return 0u;
  }
  return state[event_record_index(state_index(block.index * BLOCK_SLOTS + lane, block.side), TRIGGER)].x;
}

// The index among the blocks of all chunks.
fn global_block_index(block: Block) -> u32 {
  return block.segment * event_routing.segment_blocks + block.index % event_routing.segment_blocks;
}
