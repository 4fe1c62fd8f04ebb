// Copies the living particles of some segments for readback, with all attributes evaluated, in no particular order.
#import "lib/state.wgsl"
#import "lib/segments.wgsl"

struct Rows {
  count: atomic<u32>,
  words: array<u32>,
}

@binding(auto) var<uniform> export_range: ExportRange;
@binding(auto) var<storage, read_write> exported: Rows;

@compute @workgroup_size(BLOCK_SLOTS)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let local_segment = export_range.first_segment + id.y;
  let s = chunk.first_segment + local_segment;
  if id.x >= segments[s].filled {
    return;
  }
  enter_instance(export_range.instance);
  let slot = local_segment * chunk.segment_blocks * BLOCK_SLOTS + id.x;
  let stored = aged_by(load_particle(slot, segments[s].side), segments[s].rested_steps);
  if stored.age_in_steps < 0.0 {
    return;
  }
  let at = atomicAdd(&exported.count, 1u) * (COLUMN_COUNT + 1u);
  var values = columns(stored.particle);
  exported.words[at] = stored.particle.id;
  for (var i = 0u; i < COLUMN_COUNT; i++) {
    exported.words[at + 1u + i] = bitcast<u32>(values[i]);
  }
}
