// Additive points that all have one radiance are only counted. A count is a quarter of the accumulator's pixel, so a
// view's stay in the GPU's cache, and it cannot overflow, so its atomic need return nothing.
#import "render/counters.wgsl"
#import "render/geometry/point.wgsl"
#import "render/splat/point_counts.wgsl"

// A workgroup counts the first pixels that it meets by itself, which avoids atomic contention where points are dense.
// A slot's key is its pixel's index plus 1.
var<workgroup> cached_keys: array<atomic<u32>, BLOCK_SLOTS>;
var<workgroup> cached_counts: array<atomic<u32>, BLOCK_SLOTS>;
// Any of its points that is visible, plus 1.
var<workgroup> visible_item: atomic<u32>;

fn count_pixel(index: u32) {
  let slot = (index * GOLDEN_RATIO_U32) >> 24u;
  var key = atomicLoad(&cached_keys[slot]);
  if key == 0u {
    let swap = atomicCompareExchangeWeak(&cached_keys[slot], 0u, index + 1u);
    key = select(swap.old_value, index + 1u, swap.exchanged);
  }
  if key == index + 1u {
    atomicAdd(&cached_counts[slot], 1u);
  } else {
    atomicAdd(&point_counts.pixels[index], 1u);
  }
}

// Returns the item plus 1, or 0 if it is not visible.
fn count_point(item: u32) -> u32 {
  let point = projected_point(interpolated_particle(item));
  let corner = first_pixel_of(point);
  for (var y = 0u; y < view.point_width; y++) {
    for (var x = 0u; x < view.point_width; x++) {
      let pixel = corner + vec2u(x, y);
      if is_seen_at(point, pixel) {
        count_pixel(pixel.y * view.size.x + pixel.x);
      }
    }
  }
  return select(0u, item + 1u, point.is_visible);
}

@compute @workgroup_size(BLOCK_SLOTS)
fn main(
  @builtin(workgroup_id) group: vec3u,
  @builtin(num_workgroups) groups: vec3u,
  @builtin(local_invocation_index) lane: u32,
) {
  if group.x == 0u && lane == 0u {
    report_overdraw(f32(block_list.args.count * BLOCK_SLOTS));
  }
  atomicStore(&cached_keys[lane], 0u);
  atomicStore(&cached_counts[lane], 0u);
  atomicStore(&visible_item, 0u);
  workgroupBarrier();
  var own_item = 0u;
  for (var block = group.x; block < block_list.args.count; block += groups.x) {
    own_item = max(own_item, count_point(block * BLOCK_SLOTS + lane));
  }
  if own_item != 0u {
    atomicStore(&visible_item, own_item);
  }
  workgroupBarrier();
  let key = atomicLoad(&cached_keys[lane]);
  if key != 0u {
    atomicAdd(&point_counts.pixels[key - 1u], atomicLoad(&cached_counts[lane]));
  }
  if lane < 3u && atomicLoad(&visible_item) != 0u {
    atomicStore(&point_counts.radiance[lane], bitcast<u32>(point_of(atomicLoad(&visible_item) - 1u).radiance[lane]));
  }
}
