// Copies the living of some segments out for the CPU, with every attribute spelled out, in no particular order.
#import "lib/state.wgsl"

struct Rows {
  count: atomic<u32>,
  words: array<u32>,
}

@group(0) @binding(2) var<uniform> chunk: Chunk;
@group(0) @binding(3) var<uniform> excerpt: Excerpt;
@group(0) @binding(4) var<storage> state: array<vec4u>;
@group(0) @binding(5) var<storage, read_write> segments: array<Segment>;
@group(0) @binding(6) var<storage, read_write> rows: Rows;

@compute @workgroup_size(BLOCK_SLOTS)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let local_segment = excerpt.first_segment + id.y;
  let s = chunk.first_segment + local_segment;
  if id.x >= segments[s].filled {
    return;
  }
  enter_instance(excerpt.instance);
  let stored = load_particle(local_segment * chunk.segment_blocks * BLOCK_SLOTS + id.x, segments[s].side);
  if stored.age_in_steps < 0.0 {
    return;
  }
  let at = atomicAdd(&rows.count, 1u) * (COLUMN_COUNT + 1u);
  var values = columns(stored.particle);
  rows.words[at] = stored.particle.id;
  for (var i = 0u; i < COLUMN_COUNT; i++) {
    rows.words[at + 1u + i] = bitcast<u32>(values[i]);
  }
}
