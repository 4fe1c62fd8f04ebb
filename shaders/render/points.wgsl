// Compute drawing of points: each goes straight to its pixel.
#import "render/project.wgsl"
#import "render/sums.wgsl"

// For each point: red, green, blue, and the index of its pixel's sum.
var<workgroup> deposits: array<atomic<u32>, 4u * BLOCK_SLOTS>;
// A small hash table of pixels: one of the invocations that have each.
var<workgroup> leaders: array<atomic<u32>, BLOCK_SLOTS>;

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
  deposit(sum_index(pixel), units, lane);

  // Neighbouring invocations take the channels of one point, so that memory serves its three atomics as one request.
  let channel = lane % 4u;
  let at = lane + BLOCK_SLOTS * vec4u(0u, 1u, 2u, 3u);
  add_units(deposits_at(at | vec4u(3u)) + channel, select(deposits_at(at), vec4u(), channel == 3u));
}

// Points on one pixel make a single deposit, or a pile of them would queue at its sum.
fn deposit(word: u32, units: vec3u, lane: u32) {
  let place = (word * 0x9e3779b9u) >> 24u;
  atomicStore(&leaders[place], lane);
  atomicStore(&deposits[4u * lane], units.r);
  atomicStore(&deposits[4u * lane + 1u], units.g);
  atomicStore(&deposits[4u * lane + 2u], units.b);
  atomicStore(&deposits[4u * lane + 3u], word);
  workgroupBarrier();
  let leader = atomicLoad(&leaders[place]);
  if leader != lane && any(units != vec3u()) && atomicLoad(&deposits[4u * leader + 3u]) == word {
    for (var channel = 0u; channel < 3u; channel++) {
      atomicStore(&deposits[4u * lane + channel], 0u);
      if atomicAdd(&deposits[4u * leader + channel], units[channel]) > ~units[channel] {
        add_carries(word + channel, 1u);
      }
    }
  }
  workgroupBarrier();
}

fn deposits_at(at: vec4u) -> vec4u {
  return vec4u(
    atomicLoad(&deposits[at.x]), atomicLoad(&deposits[at.y]),
    atomicLoad(&deposits[at.z]), atomicLoad(&deposits[at.w]),
  );
}
