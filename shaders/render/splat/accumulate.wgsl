// Fixed-point accumulation with integer atomics: order-independent, and faint contributions are not lost to rounding.
#import "lib/math.wgsl"
#import "render/depth.wgsl"
#import "render/splat/fixed_point.wgsl"

// Four words a pixel.
@binding(auto) var<storage, read_write> accumulator: array<atomic<u32>>;

fn accumulator_index(pixel: vec2u) -> u32 {
  return (pixel.y * view.size.x + pixel.x) * 4u;
}

// `word` is a channel's low word. Its high bits saturate, so a sum never wraps.
fn add_carries(word: u32, carries: u32) {
  let shift = (word & 3u) * CARRY_BITS;
  var expected = atomicLoad(&accumulator[word | 3u]);
  loop {
    let headroom = CARRY_MASK - ((expected >> shift) & CARRY_MASK);
    if headroom == 0u {
      break;
    }
    let swap = atomicCompareExchangeWeak(&accumulator[word | 3u], expected, expected + (min(carries, headroom) << shift));
    if swap.exchanged {
      break;
    }
    expected = swap.old_value;
  }
}

// Returns the word's previous value, or 0 if there is nothing to add.
fn fetch_add(word: u32, units: u32) -> u32 {
  var previous = 0u;
  if units != 0u {
    previous = atomicAdd(&accumulator[word], units);
  }
  return previous;
}

// Issues all four atomics before testing any for overflow, to overlap their latency.
fn accumulate_words(words: vec4u, units: vec4u) {
  let previous = vec4u(
    fetch_add(words.x, units.x),
    fetch_add(words.y, units.y),
    fetch_add(words.z, units.z),
    fetch_add(words.w, units.w),
  );
  let overflowed = previous > ~units;
  if any(overflowed) {
    add_all_carries(words, vec4u(overflowed));
  }
}

fn add_all_carries(words: vec4u, carries: vec4u) {
  for (var i = 0; i < 4; i++) {
    if carries[i] != 0u {
      add_carries(words[i], carries[i]);
    }
  }
}

fn accumulate(pixel: vec2u, radiance: vec3f, dither: f32) {
  let words = accumulator_index(pixel) + vec4u(0u, 1u, 2u, 0u);
  let carries = floor(radiance / CARRY_VALUE);
  if any(carries > vec3f()) {
    add_all_carries(words, vec4u(vec3u(carries), 0u));
  }
  accumulate_words(words, vec4u(vec3u((radiance - carries * CARRY_VALUE) * FIXED_POINT_SCALE + dither), 0u));
}
