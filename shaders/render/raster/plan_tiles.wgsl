// Finds each tile's entries, and splits a crowded tile into jobs, so that a dense effect still fills the GPU.
#import "render/raster/entries.wgsl"

@binding(auto) var<storage, read_write> tiles: array<Tile>;
// How many there are, and then the tile of each.
@binding(auto) var<storage, read_write> split_jobs: array<atomic<u32>>;

// 1 if the first `count` entries are all of earlier bins than this.
fn precede(count: u32, bin: u32) -> u32 {
  let last = min(count, max(bin_plan.entries, 1u)) - 1u;
  return u32((count <= bin_plan.entries) & (key_of_entry(entries[last]) % MAX_BINS < bin));
}

fn advance(found: u32, step: u32, bin: u32) -> u32 {
  return found + step * (precede(found + step, bin) + precede(found + 2u * step, bin) + precede(found + 3u * step, bin));
}

// The first entries of this bin and the next. The time is all latency, so both searches run together, and in base 4.
fn range_of_bin(bin: u32) -> vec2u {
  var found = vec2u();
  for (var step = 1u << (firstLeadingBit(bin_plan.entries | 1u) & ~1u); step > 0u; step /= 4u) {
    found = vec2u(advance(found.x, step, bin), advance(found.y, step, bin + 1u));
  }
  return found;
}

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3u) {
  if id.x >= bin_params.tiles.x * bin_params.tiles.y {
    return;
  }
  let bin = tile_position(id.x) >> vec2u(bin_plan.level);
  let range = range_of_bin(bin.y * bins_across(bin_plan.level) + bin.x);
  var tile = Tile(range.x, range.y, 0u, max((range.y - range.x + bin_plan.job_entries - 1u) / bin_plan.job_entries, 1u));
  if tile.jobs > 1u {
    tile.first_job = atomicAdd(&split_jobs[0], tile.jobs);
    for (var i = 0u; i < tile.jobs; i++) {
      atomicStore(&split_jobs[1u + tile.first_job + i], id.x);
    }
  }
  tiles[id.x] = tile;
}
