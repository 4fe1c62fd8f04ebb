// The scatter pass of the splats' counting sort: writes each one's address at its bin's start plus its rank.
#import "shared/particles.wgsl"
#import "shared/records.wgsl"

@binding(auto) var<uniform> list_limits: ListLimits;
@binding(auto) var<storage> block_ranges: array<BlockRange>;
@binding(auto) var<storage> record_keys: array<u32>;
@binding(auto) var<storage> splat_totals: vec2u;
@binding(auto) var<storage> splat_counts: array<u32>;
@binding(auto) var<storage, read_write> splat_addresses: array<u32>;

@compute @workgroup_size(BLOCK_SLOTS)
fn main(
  @builtin(workgroup_id) group: vec3u,
  @builtin(num_workgroups) groups: vec3u,
  @builtin(local_invocation_index) lane: u32,
) {
  let blocks = select(list_limits.blocks, 0u, splat_totals.x == 0u);
  for (var block = group.x; block < blocks; block += groups.x) {
    let range = block_ranges[block];
    if lane < range.splats {
      let key = range.first_key + range.count + lane;
      let index = splat_counts[record_keys[key]] + record_keys[list_limits.records + key];
      splat_addresses[index] = range.address + (range.count + lane) * range.stride;
    }
  }
}
