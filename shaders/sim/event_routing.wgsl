// What the two kernels share that take a parent's events to one child. Each has a workgroup for each of the parent's
// blocks. The generated code declares the parent, and which of its triggers this is.
#import "lib/block_list.wgsl"
#import "lib/event_records.wgsl"

@binding(auto) var<uniform> event_routing: EventRouting;

// With any that are past the limit of MAX_EVENTS_PER_PARTICLE.
fn events_of(block: Block, lane: u32) -> u32 {
  if lane >= block.filled || (table.rows[block.instance].instance.flags & STEPPING) == 0u {
    return 0u;
  }
  return state[event_record_index(state_index(block.index * BLOCK_SLOTS + lane, block.side), TRIGGER)].x;
}

// Among the blocks of all chunks.
fn block_number(block: Block) -> u32 {
  return block.segment * event_routing.segment_blocks + block.index % event_routing.segment_blocks;
}
