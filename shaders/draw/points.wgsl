// Compute drawing of points: each goes straight to its pixel.
#import "draw/project.wgsl"
#import "draw/sums.wgsl"

@group(0) @binding(7) var scene_depth: texture_depth_2d;
@group(0) @binding(8) var<storage, read_write> sums: array<atomic<u32>>;

// For each point: red, green, blue, and the index of its pixel's sum.
var<workgroup> deposits: array<u32, 4u * BLOCK_SLOTS>;

@compute @workgroup_size(BLOCK_SLOTS)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) lane: u32) {
  let sprite = sprite_of(id.x);
  let footprint = covered_by(sprite);
  add_pixels(sprite, footprint.low, is_visible(sprite), lane);
  for (var i = 1u; i < view.point_width * view.point_width; i++) {
    workgroupBarrier();
    let pixel = footprint.low + vec2u(i % view.point_width, i / view.point_width);
    add_pixels(sprite, pixel, is_visible(sprite) && all(pixel < footprint.high), lane);
  }
}

// Every invocation adds one pixel, or none.
fn add_pixels(sprite: Sprite, pixel: vec2u, wanted: bool, lane: u32) {
  var units = vec3u();
  if wanted && sprite.depth <= depth_at(pixel) {
    if largest_of(sprite.light) < LIGHT_PER_CARRY {
      units = vec3u(sprite.light * UNITS_PER_LIGHT + sprite.dither);
    } else {
      add_light(pixel, sprite.light, sprite.dither);
    }
  }
  deposits[4u * lane] = units.r;
  deposits[4u * lane + 1u] = units.g;
  deposits[4u * lane + 2u] = units.b;
  deposits[4u * lane + 3u] = sum_index(pixel);
  workgroupBarrier();

  // Neighbouring invocations take the channels of one point, so that memory serves its three atomics as one request.
  let channel = lane % 4u;
  let at = lane + BLOCK_SLOTS * vec4u(0u, 1u, 2u, 3u);
  add_units(deposits_at(at | vec4u(3u)) + channel, select(deposits_at(at), vec4u(), channel == 3u));
}

fn deposits_at(at: vec4u) -> vec4u {
  return vec4u(deposits[at.x], deposits[at.y], deposits[at.z], deposits[at.w]);
}
