// Bloom downsample: halves an image with a 4 by 4 binomial filter. Every source pixel has the same total weight, so a
// moving spark's bloom does not flicker.
#import "shared/stage.wgsl"
#import "lib/math.wgsl"

@binding(auto) var finer: texture_2d<f32>;
@binding(auto) var coarser: texture_storage_2d<rgba16float, write>;
@binding(auto) var<uniform> settings: BloomLevel;

fn row(center: vec2i, y: i32) -> vec3f {
  return tap(center + vec2i(-1, y)) + 3.0 * (tap(center + vec2i(0, y)) + tap(center + vec2i(1, y))) + tap(center + vec2i(2, y));
}

// Half-float blending may have overflowed to infinity.
fn tap(pixel: vec2i) -> vec3f {
  return min(textureLoad(finer, clamp(pixel, vec2i(), vec2i(textureDimensions(finer)) - 1), 0).rgb, vec3f(MAX_HALF_FLOAT));
}

// The brightest mean of 2 by 2 pixels that overlap the filter's footprint. A spark's brightest pixel varies fourfold as
// it moves between pixels, but this does not, and all texels that its light reaches find the same value.
fn local_brightness(center: vec2i) -> f32 {
  var brightest = 0.0;
  for (var y = -2; y < 3; y++) {
    var left = tap(center + vec2i(-2, y)) + tap(center + vec2i(-2, y + 1));
    for (var x = -1; x < 4; x++) {
      let right = tap(center + vec2i(x, y)) + tap(center + vec2i(x, y + 1));
      brightest = max(brightest, largest_of(left + right));
      left = right;
    }
  }
  return brightest / 4.0;
}

// The fraction of light that is above the threshold, with a quadratic knee from half of it to one and a half times it.
fn fraction_above(brightness: f32, threshold: f32) -> f32 {
  let knee = saturate(brightness / threshold - 0.5);
  return max(0.5 * threshold * knee * knee, brightness - threshold) / max(brightness, 1e-20);
}

@compute @workgroup_size(32, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
  if any(id.xy >= textureDimensions(coarser)) {
    return;
  }
  let center = 2 * vec2i(id.xy);
  var sum = row(center, -1) + 3.0 * (row(center, 0) + row(center, 1)) + row(center, 2);
  if settings.threshold > 0.0 && largest_of(sum) > 0.0 {
    sum *= fraction_above(local_brightness(center), settings.threshold);
  }
  textureStore(coarser, id.xy, vec4f(sum / 64.0, 0.0));
}
