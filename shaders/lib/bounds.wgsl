// Bounding boxes, and the keys that atomics reduce them by. See BOUNDS_WORDS.
#import "shared/particles.wgsl"

struct Bounds {
  low: vec3f,
  high: vec3f,
  pixels: f32,
}

const SIGN_BITS = vec4u(0x80000000u);

fn ascending_keys(numbers: vec4f) -> vec4u {
  let bits = bitcast<vec4u>(numbers);
  return select(~bits, bits | SIGN_BITS, bits < SIGN_BITS);
}

fn numbers_of_keys(keys: vec4u) -> vec4f {
  return bitcast<vec4f>(select(keys & ~SIGN_BITS, ~keys, keys < SIGN_BITS));
}

fn keys_of_bounds(bounds: Bounds) -> array<u32, BOUNDS_WORDS> {
  let low = ascending_keys(vec4f(-bounds.low, 0.0));
  let high = ascending_keys(vec4f(bounds.high, bounds.pixels));
  return array(low.x, low.y, low.z, high.x, high.y, high.z, high.w);
}

fn bounds_of_keys(keys: array<u32, BOUNDS_WORDS>) -> Bounds {
  let low = numbers_of_keys(vec4u(keys[0], keys[1], keys[2], keys[0]));
  let high = numbers_of_keys(vec4u(keys[3], keys[4], keys[5], keys[6]));
  return Bounds(-low.xyz, high.xyz, high.w);
}
