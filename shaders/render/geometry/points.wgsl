// Additive points that nothing blended can cover skip the records: each is added straight to the accumulator, so that
// any number take no memory.
#import "render/counters.wgsl"
#import "render/geometry/point.wgsl"
#import "render/splat/accumulate.wgsl"

// For each point: red, green, blue, and its pixel's index in the accumulator.
var<workgroup> staged_points: array<atomic<u32>, 4u * BLOCK_SLOTS>;
// A workgroup hash table from a pixel to one of the invocations that write it.
var<workgroup> leaders: array<atomic<u32>, BLOCK_SLOTS>;

@compute @workgroup_size(BLOCK_SLOTS)
fn main(
  @builtin(workgroup_id) group: vec3u,
  @builtin(num_workgroups) groups: vec3u,
  @builtin(local_invocation_index) lane: u32,
) {
  if group.x == 0u && lane == 0u {
    report_overdraw(f32(block_list.args.count * BLOCK_SLOTS));
  }
  for (var block = group.x; block < block_list.args.count; block += groups.x) {
    if !is_drawn_block(block) {
      continue;
    }
    let point = point_of(block * BLOCK_SLOTS + lane);
    let corner = first_pixel_of(point);
    for (var y = 0u; y < view.point_width; y++) {
      for (var x = 0u; x < view.point_width; x++) {
        add_pixels(point, corner + vec2u(x, y), lane);
        workgroupBarrier();
      }
    }
  }
}

// Every invocation adds one pixel, or none.
fn add_pixels(point: Point, pixel: vec2u, lane: u32) {
  var units = vec3u();
  if is_seen_at(point, pixel) {
    if largest_of(point.radiance) < CARRY_VALUE {
      units = vec3u(point.radiance * FIXED_POINT_SCALE + point.dither);
    } else {
      accumulate(pixel, point.radiance, point.dither);
    }
  }
  stage_point(accumulator_index(pixel), units, lane);

  // Adjacent invocations take the channels of one point, so that its three atomics coalesce into one memory
  // transaction.
  let channel = lane % 4u;
  let indices = lane + BLOCK_SLOTS * vec4u(0u, 1u, 2u, 3u);
  accumulate_words(load_staged(indices | vec4u(3u)) + channel, select(load_staged(indices), vec4u(), channel == 3u));
}

// Merges the workgroup's points on one pixel into a single add, which avoids atomic contention where points are dense.
fn stage_point(word: u32, units: vec3u, lane: u32) {
  let slot = (word * GOLDEN_RATIO_U32) >> 24u;
  atomicStore(&leaders[slot], lane);
  atomicStore(&staged_points[4u * lane], units.r);
  atomicStore(&staged_points[4u * lane + 1u], units.g);
  atomicStore(&staged_points[4u * lane + 2u], units.b);
  atomicStore(&staged_points[4u * lane + 3u], word);
  workgroupBarrier();
  let leader = atomicLoad(&leaders[slot]);
  if leader != lane && any(units != vec3u()) && atomicLoad(&staged_points[4u * leader + 3u]) == word {
    for (var channel = 0u; channel < 3u; channel++) {
      atomicStore(&staged_points[4u * lane + channel], 0u);
      if atomicAdd(&staged_points[4u * leader + channel], units[channel]) > ~units[channel] {
        add_carries(word + channel, 1u);
      }
    }
  }
  workgroupBarrier();
}

fn load_staged(indices: vec4u) -> vec4u {
  return vec4u(
    atomicLoad(&staged_points[indices.x]), atomicLoad(&staged_points[indices.y]),
    atomicLoad(&staged_points[indices.z]), atomicLoad(&staged_points[indices.w]),
  );
}
