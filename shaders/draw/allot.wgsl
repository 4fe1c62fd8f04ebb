// Gives each tile its share of the sorted buffer, cut into runs. Sums do not depend on order, so first come is first
// served and there is nothing to scan.
#import "lib/launch.wgsl"
#import "draw/bins.wgsl"

@group(0) @binding(0) var<storage, read_write> tile_counts: array<u32>;
@group(0) @binding(1) var<storage, read_write> tile_starts: array<u32>;
@group(0) @binding(2) var<storage, read_write> runs: array<Run>;
@group(0) @binding(3) var<storage, read_write> totals: TileTotals;

@compute @workgroup_size(256)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let tile = id.x;
  if tile == 0u {
    atomicStore(&totals.workgroups[1], 1u);
    atomicStore(&totals.workgroups[2], 1u);
  }
  if tile >= arrayLength(&tile_counts) || tile_counts[tile] == 0u {
    return;
  }
  let count = tile_counts[tile];
  tile_counts[tile] = 0u;
  let start = atomicAdd(&totals.sprites, count);
  tile_starts[tile] = start;

  let run_count = (count + RUN_SPRITES - 1u) / RUN_SPRITES;
  let first_run = atomicAdd(&totals.runs, run_count);
  atomicMax(&totals.workgroups[0], min(first_run + run_count, MAX_WORKGROUPS));
  for (var i = 0u; i < run_count; i++) {
    runs[first_run + i] = Run(tile, start + i * RUN_SPRITES, min(count - i * RUN_SPRITES, RUN_SPRITES));
  }
}
