// Counts the digits of each tile, and of all.
#import "shared/sort.wgsl"
#import "lib/scan.wgsl"

@group(0) @binding(0) var<storage> job: SortJob;
@group(0) @binding(1) var<storage> pairs: array<vec2u>;
@group(0) @binding(2) var<storage, read_write> shares: array<DigitShare>;
@group(0) @binding(3) var<storage, read_write> totals: array<atomic<u32>, DIGITS>;

var<workgroup> counts: array<atomic<u32>, DIGITS>;

@compute @workgroup_size(DIGITS)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
  atomicStore(&counts[lane], 0u);
  workgroupBarrier();
  let end = min((group.x + 1u) * SORT_TILE, job.count);
  for (var at = group.x * SORT_TILE + lane; at < end; at += DIGITS) {
    atomicAdd(&counts[pairs[at].x % DIGITS], 1u);
  }
  workgroupBarrier();
  let count = atomicLoad(&counts[lane]);
  shares[lane * job.workgroups.x + group.x] = DigitShare(count, scan(lane, vec2u(count)).before.x);
  if count != 0u {
    atomicAdd(&totals[lane], count);
  }
}
