// What the two kernels share that take a parent's events to one child. Each has a workgroup for each of the parent's
// blocks. The generated code declares the parent, and which of its triggers this is.
#import "lib/launch.wgsl"
#import "lib/notes.wgsl"

@group(0) @binding(2) var<uniform> route: Route;
@group(0) @binding(3) var<storage> list: BlockList;
@group(0) @binding(4) var<storage> state: array<vec4u>;

// With any that are past the limit of MOST_EVENTS.
fn events_of(block: Block, lane: u32) -> u32 {
  if lane >= block.filled || (table.rows[block.instance].instance.flags & STEPPING) == 0u {
    return 0u;
  }
  return state[note_index(state_index(block.index * BLOCK_SLOTS + lane, block.side), TRIGGER)].x;
}

// Among the blocks of all chunks.
fn block_number(block: Block) -> u32 {
  return block.segment * route.segment_blocks + block.index % route.segment_blocks;
}
