// Gives each bin its share of the sorted buffer, and cuts a tile's into runs. Sums do not depend on order, so first come
// is first served and there is nothing to scan.
#import "lib/launch.wgsl"
#import "draw/bins.wgsl"

@group(0) @binding(0) var<storage, read_write> bin_counts: array<u32>;
@group(0) @binding(1) var<storage, read_write> bin_starts: array<u32>;
@group(0) @binding(2) var<storage, read_write> runs: array<Run>;
@group(0) @binding(3) var<storage, read_write> totals: TileTotals;
@group(0) @binding(4) var<storage, read_write> wide_bins: array<WideBin, FIRST_TILE_BIN>;

@compute @workgroup_size(256)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let bin = id.x;
  if bin == 0u {
    atomicStore(&totals.workgroups[1], 1u);
    atomicStore(&totals.workgroups[2], 1u);
  }
  if bin >= arrayLength(&bin_counts) || (bin >= FIRST_TILE_BIN && bin_counts[bin] == 0u) {
    return;
  }
  let count = bin_counts[bin];
  bin_counts[bin] = 0u;
  let start = atomicAdd(&totals.sprites, count);
  bin_starts[bin] = start;
  if bin < FIRST_TILE_BIN {
    let sharers = select(1u, HUGE_SHARERS, bin == HUGE_BIN);
    wide_bins[bin] = WideBin(vec3u(min(count, MAX_WORKGROUPS / sharers), sharers, 1u), start, count);
    return;
  }

  let run_count = (count + RUN_SPRITES - 1u) / RUN_SPRITES;
  let first_run = atomicAdd(&totals.runs, run_count);
  atomicMax(&totals.workgroups[0], min(first_run + run_count, MAX_WORKGROUPS));
  for (var i = 0u; i < run_count; i++) {
    runs[first_run + i] = Run(bin - FIRST_TILE_BIN, start + i * RUN_SPRITES, min(count - i * RUN_SPRITES, RUN_SPRITES));
  }
}
