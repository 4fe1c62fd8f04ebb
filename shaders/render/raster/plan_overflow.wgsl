// Runs between two expansions of draws that might not fit in the heap. If they did not, it chooses the fraction that the
// second one drops. That depends only on totals, so frames still repeat.
#import "render/counters.wgsl"

@binding(auto) var<uniform> list_limits: ListLimits;
@binding(auto) var<storage, read_write> record_totals: array<vec2u>;
@binding(auto) var<storage, read_write> overflow: Overflow;

// Thinning is random, and instances with the same seed thin alike.
const MARGIN = 0.95;

var<workgroup> sums: array<vec2f, 256>;
var<workgroup> has_overflowed: bool;

// Floats, as the totals may be past 2^32. Both are in units of the limits.
fn plan_overflow(wanted: vec2f, small: vec2f) -> Overflow {
  let thins_small_draws = any(small > vec2f(0.5));
  let spared = select(small, vec2f(), thins_small_draws);
  let kept = MARGIN * (1.0 - spared) / max(wanted - spared, vec2f(1e-9));
  return Overflow(0u, u32(thins_small_draws), 1.0 - min(min(kept.x, kept.y), 1.0));
}

@compute @workgroup_size(256)
fn main(@builtin(local_invocation_index) lane: u32) {
  let rows = FIRST_GROUP_ROW + (list_limits.blocks + GROUP_BLOCKS - 1u) / GROUP_BLOCKS;
  var sum = vec2f();
  for (var row = FIRST_GROUP_ROW + lane; row < rows; row += 256u) {
    sum += vec2f(record_totals[row]);
  }
  sums[lane] = sum;
  workgroupBarrier();
  if lane == 0u {
    for (var i = 1; i < 256; i++) {
      sum += sums[i];
    }
    let room = vec2u(list_limits.records, list_limits.vectors - list_limits.first_vector);
    let limits = vec2f(room);
    has_overflowed = any(sum > limits) || any(record_totals[ALLOCATOR_ROW] > room);
    overflow = Overflow(1u, 0u, 0.0);
    if has_overflowed {
      overflow = plan_overflow(sum / limits, vec2f(record_totals[SMALL_DRAWS_ROW]) / limits);
      atomicMax(&draw_counters.dropped_fraction, bitcast<u32>(overflow.dropped_fraction));
    }
  }
  storageBarrier();
  if workgroupUniformLoad(&has_overflowed) {
    for (var row = lane; row < rows; row += 256u) {
      record_totals[row] = vec2u();
    }
  }
}
