// Radix sort, first kernel of a pass: the digit histogram of each tile, and the global one.
#import "shared/sort.wgsl"
#import "lib/scan.wgsl"

@binding(auto) var<storage> sort_job: SortJob;
@binding(auto) var<storage> pairs: array<vec2u>;
@binding(auto) var<storage, read_write> digit_offsets: array<DigitOffsets>;
@binding(auto) var<storage, read_write> digit_totals: array<atomic<u32>, DIGITS>;

var<workgroup> counts: array<atomic<u32>, DIGITS>;

@compute @workgroup_size(DIGITS)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
  if group.x >= sort_job.workgroups.x {
    return;
  }
  atomicStore(&counts[lane], 0u);
  workgroupBarrier();
  let end = min((group.x + 1u) * SORT_TILE, sort_job.count);
  for (var at = group.x * SORT_TILE + lane; at < end; at += DIGITS) {
    atomicAdd(&counts[pairs[at].x % DIGITS], 1u);
  }
  workgroupBarrier();
  let count = atomicLoad(&counts[lane]);
  digit_offsets[lane * sort_job.workgroups.x + group.x] = DigitOffsets(count, scan(lane, vec2u(count)).exclusive.x);
  if count != 0u {
    atomicAdd(&digit_totals[lane], count);
  }
}
