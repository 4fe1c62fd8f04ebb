// Second kernel of binning, one workgroup: chooses the smallest bins whose entries fit, which bounds the memory with no
// read-back, and gives each binning workgroup its first entry.
#import "shared/sort.wgsl"
#import "lib/scan.wgsl"
#import "render/raster/level_sums.wgsl"

@binding(auto) var<storage> record_list: RecordList;
@binding(auto) var<storage> group_entries: array<LevelCounts>;
@binding(auto) var<storage, read_write> group_starts: array<u32, MAX_BINNING_GROUPS>;
@binding(auto) var<storage, read_write> bin_plan: BinPlan;
@binding(auto) var<storage, read_write> split_jobs: array<u32>;

const GROUPS_PER_LANE = MAX_BINNING_GROUPS / BINNING_LANES;

fn counts_of(group: u32) -> LevelCounts {
  if group >= record_list.binning_groups.x {
    return LevelCounts();
  }
  return group_entries[group];
}

// Tiles with more entries than this are split. Each visits all of its bin's, and makes at most twice the jobs that its
// entries would fill.
fn job_entries_for(entries: u32, level: u32) -> u32 {
  if bin_params.split_jobs == 0u {
    return max(entries, 1u);
  }
  let tiles_per_bin = min(bin_params.tiles, vec2u(1u << level));
  let visits = f32(entries) * f32(tiles_per_bin.x * tiles_per_bin.y);
  return (u32(min(2.01 * visits / f32(bin_params.split_jobs), f32(entries))) / TILE_BATCH + 1u) * TILE_BATCH;
}

@compute @workgroup_size(BINNING_LANES)
fn main(@builtin(local_invocation_index) lane: u32) {
  var own = LevelCounts();
  for (var i = 0u; i < GROUPS_PER_LANE; i++) {
    own = add_counts(own, counts_of(lane * GROUPS_PER_LANE + i));
  }
  sum_over_workgroup(lane, own);
  var choice = 0u;
  while choice < BIN_LEVELS - 1u && workgroup_sum(choice) > bin_params.max_entries {
    choice++;
  }
  var start = scan(lane, vec2u(count_at(own, choice))).exclusive.x;
  for (var i = 0u; i < GROUPS_PER_LANE; i++) {
    group_starts[lane * GROUPS_PER_LANE + i] = start;
    start += count_at(counts_of(lane * GROUPS_PER_LANE + i), choice);
  }
  if lane == 0u {
    let entries = workgroup_sum(choice);
    let level = count_at(tried_levels(), choice);
    bin_plan = BinPlan(vec3u((entries + SORT_TILE - 1u) / SORT_TILE, 1u, 1u), entries, level, job_entries_for(entries, level), record_list.has_per_pixel);
    split_jobs[0] = 0u;
  }
}
