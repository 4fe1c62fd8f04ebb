// Lists the records in the order of their draws and particles, as (key, address) pairs for the sort.
#import "shared/records.wgsl"
#import "shared/sort.wgsl"
#import "lib/indirect.wgsl"
#import "lib/scan.wgsl"

@binding(auto) var<uniform> list_limits: ListLimits;
@binding(auto) var<storage> record_totals: array<vec2u>;
@binding(auto) var<storage> block_ranges: array<BlockRange>;
@binding(auto) var<storage> record_keys: array<u32>;
@binding(auto) var<storage, read_write> record_order: array<vec2u>;
@binding(auto) var<storage, read_write> record_list: RecordList;

var<workgroup> block_starts: array<u32, GROUP_BLOCKS>;

fn groups_for(count: u32, each: u32) -> vec3u {
  return vec3u((count + each - 1u) / each, 1u, 1u);
}

@compute @workgroup_size(GROUP_BLOCKS)
fn main(
  @builtin(workgroup_id) id: vec3u,
  @builtin(num_workgroups) groups: vec3u,
  @builtin(local_invocation_index) lane: u32,
) {
  let first_block = (id.y * groups.x + id.x) * LIST_BLOCKS;
  let group = first_block / GROUP_BLOCKS;
  let is_last = first_block + LIST_BLOCKS >= list_limits.blocks;
  if first_block >= list_limits.blocks || (record_totals[FIRST_GROUP_ROW + group].x == 0u && !is_last) {
    return;
  }
  var earlier = 0u;
  for (var other = lane; other < group; other += GROUP_BLOCKS) {
    earlier += record_totals[FIRST_GROUP_ROW + other].x;
  }
  let scanned = scan(lane, vec2u(block_ranges[group * GROUP_BLOCKS + lane].count, earlier));
  block_starts[lane] = scanned.total.y + scanned.exclusive.x;
  workgroupBarrier();
  for (var i = 0u; i < LIST_BLOCKS; i++) {
    let range = block_ranges[first_block + i];
    let index = block_starts[(first_block + i) % GROUP_BLOCKS] + lane;
    if lane < range.count && index < list_limits.records {
      record_order[index] = vec2u(record_keys[range.first_key + lane], range.address + lane * range.stride);
    }
  }
  if is_last && lane == 0u {
    let count = min(scanned.total.x + scanned.total.y, list_limits.records);
    let args = indirect_args_for(count, count);
    let each = max(groups_for(count, MAX_BINNING_GROUPS * MIN_BINNING_RECORDS).x, 1u) * MIN_BINNING_RECORDS;
    record_list = RecordList(groups_for(count, SORT_TILE), count, args.quads, args.points, groups_for(count, each), each, u32(record_totals[PER_PIXEL_ROW].x != 0u));
  }
}
