// Compute rasterisation of points: each is added straight to the accumulator, with no binning.
#import "render/project.wgsl"
#import "render/accumulate.wgsl"

// For each point: red, green, blue, and its pixel's index in the accumulator.
var<workgroup> staged_points: array<atomic<u32>, 4u * BLOCK_SLOTS>;
// A workgroup hash table from a pixel to one of the invocations that write it.
var<workgroup> leaders: array<atomic<u32>, BLOCK_SLOTS>;

@compute @workgroup_size(BLOCK_SLOTS)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) lane: u32) {
  let sprite = sprite_of(id.x);
  let footprint = raster_footprint(sprite);
  add_pixels(sprite, footprint.low, is_visible(sprite), lane);
  for (var i = 1u; i < view.point_width * view.point_width; i++) {
    workgroupBarrier();
    let pixel = footprint.low + vec2u(i % view.point_width, i / view.point_width);
    add_pixels(sprite, pixel, is_visible(sprite) && all(pixel < footprint.high), lane);
  }
}

// Every invocation adds one pixel, or none.
fn add_pixels(sprite: Sprite, pixel: vec2u, is_active: bool, lane: u32) {
  var units = vec3u();
  if is_active && sprite.depth <= depth_at(pixel) {
    if largest_of(sprite.radiance) < CARRY_VALUE {
      units = vec3u(sprite.radiance * FIXED_POINT_SCALE + sprite.dither);
    } else {
      accumulate(pixel, sprite.radiance, sprite.dither);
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
