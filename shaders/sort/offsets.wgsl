// Radix sort, second kernel of a pass: an exclusive prefix sum turns the tiles' histograms into scatter offsets. It has
// the same dispatch as the other kernels, and the first workgroups divide the digits among them.
#import "shared/sort.wgsl"
#import "lib/scan.wgsl"

@binding(auto) var<storage> sort_job: SortJob;
@binding(auto) var<storage, read_write> digit_offsets: array<DigitOffsets>;
@binding(auto) var<storage> digit_totals: array<u32, DIGITS>;

@compute @workgroup_size(DIGITS)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
  let tiles = sort_job.workgroups.x;
  let groups = min(tiles, DIGITS);
  if group.x >= groups {
    return;
  }
  let digits = (group.x + vec2u(0u, 1u)) * DIGITS / groups;
  let per_lane = ((digits[1] - digits[0]) * tiles + DIGITS - 1u) / DIGITS;
  let first = digits[0] * tiles + lane * per_lane;
  let end = min(first + per_lane, digits[1] * tiles);
  var sum = 0u;
  for (var at = first; at < end; at++) {
    sum += digit_offsets[at].global_offset;
  }
  let scanned = scan(lane, vec2u(sum, select(0u, digit_totals[lane], lane < digits[0])));
  var start = scanned.total.y + scanned.exclusive.x;
  for (var at = first; at < end; at++) {
    let count = digit_offsets[at].global_offset;
    digit_offsets[at].global_offset = start;
    start += count;
  }
}
