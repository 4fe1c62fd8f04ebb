// Bloom downsample: halves an image with a 4 by 4 binomial filter. Every source pixel has the same total weight, so a
// moving spark's bloom does not flicker.
#import "lib/math.wgsl"

@binding(auto) var finer: texture_2d<f32>;
@binding(auto) var coarser: texture_storage_2d<rgba16float, write>;

fn row(center: vec2i, y: i32) -> vec3f {
  return tap(center + vec2i(-1, y)) + 3.0 * (tap(center + vec2i(0, y)) + tap(center + vec2i(1, y))) + tap(center + vec2i(2, y));
}

// Half-float blending may have overflowed to infinity.
fn tap(pixel: vec2i) -> vec3f {
  return min(textureLoad(finer, clamp(pixel, vec2i(), vec2i(textureDimensions(finer)) - 1), 0).rgb, vec3f(MAX_HALF_FLOAT));
}

@compute @workgroup_size(32, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
  if any(id.xy >= textureDimensions(coarser)) {
    return;
  }
  let center = 2 * vec2i(id.xy);
  let sum = row(center, -1) + 3.0 * (row(center, 0) + row(center, 1)) + row(center, 2);
  textureStore(coarser, id.xy, vec4f(sum / 64.0, 0.0));
}
