// Adds light to pixels in fixed point, where order cannot matter and nothing is too faint to count.
#import "lib/math.wgsl"
#import "render/depth.wgsl"
#import "render/fixed_point.wgsl"

// Four words a pixel.
@binding(auto) var<storage, read_write> sums: array<atomic<u32>>;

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

// Gives what the word held before, or 0 if there is nothing to add.
fn start_adding(word: u32, units: u32) -> u32 {
  var before = 0u;
  if units != 0u {
    before = atomicAdd(&sums[word], units);
  }
  return before;
}

// Memory takes long to say whether a word wrapped, so all four are asked for before any answer is looked at.
fn add_units(words: vec4u, units: vec4u) {
  let before = vec4u(
    start_adding(words.x, units.x),
    start_adding(words.y, units.y),
    start_adding(words.z, units.z),
    start_adding(words.w, units.w),
  );
  let wrapped = before > ~units;
  if any(wrapped) {
    add_all_carries(words, vec4u(wrapped));
  }
}

fn add_all_carries(words: vec4u, carries: vec4u) {
  for (var i = 0; i < 4; i++) {
    if carries[i] != 0u {
      add_carries(words[i], carries[i]);
    }
  }
}

fn add_light(pixel: vec2u, light: vec3f, dither: f32) {
  // Most of a thin quad's footprint has none.
  if all(light == vec3f()) {
    return;
  }
  let words = sum_index(pixel) + vec4u(0u, 1u, 2u, 0u);
  let carries = floor(light / LIGHT_PER_CARRY);
  if any(carries > vec3f()) {
    add_all_carries(words, vec4u(vec3u(carries), 0u));
  }
  add_units(words, vec4u(vec3u((light - carries * LIGHT_PER_CARRY) * UNITS_PER_LIGHT + dither), 0u));
}
