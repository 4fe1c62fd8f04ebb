// A chunk's segments, and the jobs that their blocks make.
#import "lib/chunk.wgsl"

// Of all the pool's chunks.
@binding(auto) var<storage, read_write> segments: array<Segment>;

fn blocks_for(slots: u32) -> u32 {
  return (slots + BLOCK_SLOTS - 1u) / BLOCK_SLOTS;
}

// How many of a segment's first `slots` lie in the block that starts at `first`.
fn lanes_of(slots: u32, first: u32) -> u32 {
  return min(slots - min(first, slots), BLOCK_SLOTS);
}

fn block_of(s: u32, index_in_segment: u32, thinning: Thinning) -> Block {
  let first = index_in_segment * BLOCK_SLOTS;
  let stepping = segments[s].stepping != 0u;
  let filled = segments[s].filled;
  let alive = filled - select(0u, segments[s].births, stepping);
  return Block(
    (s - chunk.first_segment) * chunk.segment_blocks + index_in_segment, segments[s].side, s / chunk.instance_segments,
    lanes_of(filled, first), s, lanes_of(select(0u, segments[s].source_count, stepping), first), lanes_of(alive, first),
    segments[s].first_birth + first - min(alive, first), segments[s].rested_steps, thinning,
  );
}
