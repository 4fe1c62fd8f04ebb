// The scatter pass of the counting sort: writes each sprite at its size class's start plus its rank.
#import "render/bins.wgsl"

@binding(auto) var<storage> bin_entries: array<BinEntry>;
@binding(auto) var<storage> class_starts: array<u32>;
@binding(auto) var<storage> unsorted_sprites: array<vec4u>;
@binding(auto) var<storage, read_write> sorted_sprites: array<vec4u>;

@compute @workgroup_size(BLOCK_SLOTS)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let bin_entry = bin_entries[id.x];
  let record = unsorted_sprites[id.x];
  if bin_entry.size_class != NO_CLASS {
    sorted_sprites[class_starts[bin_entry.size_class] + bin_entry.rank] = record;
  }
}
