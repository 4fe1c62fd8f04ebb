// A tiled sprite in 16 bytes.
//   x: centre within the tile, 12 bits an axis; dither, 8
//   y: depth
//   z: red and green, 13 bits each; layer, 6
//   w: blue, 13; the exponent that the three share, 7; radius, 12
#import "render/sprite.wgsl"

// A centre can lie this many pixels before its tile, where the viewport clips the footprint.
const RECORD_MARGIN = 8.0;
const MANTISSA_BITS = 13;
const EXPONENT_BIAS = 100;

fn pack_record(sprite: Sprite, tile_origin: vec2u) -> vec4u {
  let center = vec2u((sprite.center - vec2f(tile_origin) + RECORD_MARGIN) * CENTER_STEPS);
  let exponent = max(i32(bitcast<u32>(largest_of(sprite.radiance)) >> 23u) - 126, -EXPONENT_BIAS);
  // The dither's low bits round the mantissas, so that a faint channel that shares a bright one's exponent stays
  // unbiased.
  let mantissas = sprite.radiance * power_of_two(MANTISSA_BITS - exponent) + fract(sprite.dither * 256.0);
  let quantised = min(vec3u(mantissas), vec3u(8191u));
  return vec4u(
    center.x | (center.y << 12u) | (u32(sprite.dither * 256.0) << 24u),
    bitcast<u32>(sprite.depth),
    quantised.r | (quantised.g << 13u) | (sprite.layer << 26u),
    quantised.b | (u32(exponent + EXPONENT_BIAS) << 13u) | (u32(sprite.radius * RADIUS_STEPS) << 20u),
  );
}

fn unpack_record(record: vec4u, tile_origin: vec2u) -> Sprite {
  let center = vec2f(vec2u(record.x, record.x >> 12u) & vec2u(4095u)) / CENTER_STEPS - RECORD_MARGIN;
  let mantissas = vec3u(record.z, record.z >> 13u, record.w) & vec3u(8191u);
  let exponent = i32((record.w >> 13u) & 127u) - EXPONENT_BIAS;
  return Sprite(
    center + vec2f(tile_origin),
    f32(record.w >> 20u) / RADIUS_STEPS,
    bitcast<f32>(record.y),
    vec3f(mantissas) * power_of_two(exponent - MANTISSA_BITS),
    record.z >> 26u,
    (f32(record.x >> 24u) + 0.5) / 256.0,
  );
}

fn power_of_two(exponent: i32) -> f32 {
  return bitcast<f32>(u32(exponent + 127) << 23u);
}
