// Adds light to pixels in fixed point, where order cannot matter and nothing is too faint to count.
// The shader declares `view`, `scene_depth` and `sums`, an array<atomic<u32>> of four words a pixel.
#import "draw/fixed_point.wgsl"
#import "lib/math.wgsl"

fn depth_at(pixel: vec2u) -> f32 {
  if view.has_depth == 0u {
    return 1.0;
  }
  return textureLoad(scene_depth, pixel, 0);
}

fn sum_index(pixel: vec2u) -> u32 {
  return (pixel.y * view.size.x + pixel.x) * 4u;
}

// `word` is a channel's low word. Its high bits saturate, so a sum never wraps.
fn add_carries(word: u32, carries: u32) {
  let shift = (word & 3u) * CARRY_BITS;
  var seen = atomicLoad(&sums[word | 3u]);
  loop {
    let room = CARRY_MASK - ((seen >> shift) & CARRY_MASK);
    if room == 0u {
      break;
    }
    let swap = atomicCompareExchangeWeak(&sums[word | 3u], seen, seen + (min(carries, room) << shift));
    if swap.exchanged {
      break;
    }
    seen = swap.old_value;
  }
}

fn add_units(word: u32, units: u32) {
  if units != 0u && atomicAdd(&sums[word], units) > ~units {
    add_carries(word, 1u);
  }
}

fn add_channel(word: u32, light: f32, dither: f32) {
  let carries = floor(light / LIGHT_PER_CARRY);
  if carries > 0.0 {
    add_carries(word, u32(carries));
  }
  add_units(word, u32((light - carries * LIGHT_PER_CARRY) * UNITS_PER_LIGHT + dither));
}

fn add_light(pixel: vec2u, light: vec3f, dither: f32) {
  let at = sum_index(pixel);
  add_channel(at, light.r, dither);
  add_channel(at + 1u, light.g, dither);
  add_channel(at + 2u, light.b, dither);
}
