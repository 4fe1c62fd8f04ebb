// Sums counts of entries over a workgroup. They saturate just past the limit, so they cannot wrap.
#import "render/raster/bins.wgsl"

var<workgroup> level_sums: array<atomic<u32>, BIN_LEVELS>;
var<workgroup> saturated_levels: atomic<u32>;

fn add_counts(a: LevelCounts, b: LevelCounts) -> LevelCounts {
  let limit = vec4u(bin_params.max_entries + 1u);
  return array(min(a[0] + b[0], limit), min(a[1] + b[1], limit));
}

fn count_at(counts: LevelCounts, index: u32) -> u32 {
  return select(counts[0], counts[1], index >= 4u)[index % 4u];
}

// Every invocation must call it, and can then read `workgroup_sum`.
fn sum_over_workgroup(lane: u32, counts: LevelCounts) {
  if lane < BIN_LEVELS {
    atomicStore(&level_sums[lane], 0u);
    atomicStore(&saturated_levels, 0u);
  }
  workgroupBarrier();
  for (var index = 0u; index < BIN_LEVELS; index++) {
    let count = min(count_at(counts, index), bin_params.max_entries + 1u);
    if count > 0u {
      if atomicAdd(&level_sums[index], count) + count > bin_params.max_entries {
        atomicOr(&saturated_levels, 1u << index);
      }
    }
  }
  workgroupBarrier();
}

fn workgroup_sum(index: u32) -> u32 {
  return select(atomicLoad(&level_sums[index]), bin_params.max_entries + 1u, ((atomicLoad(&saturated_levels) >> index) & 1u) != 0u);
}
