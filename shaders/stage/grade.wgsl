// Puts the light over the backdrop, and maps it to the screen.
#import "shared/stage.wgsl"
#import "lib/math.wgsl"

@group(0) @binding(0) var<uniform> grade: Grade;
@group(0) @binding(1) var light: texture_2d<f32>;
@group(0) @binding(2) var backdrop: texture_2d<f32>;
@group(0) @binding(3) var glow: texture_2d<f32>;
@group(0) @binding(4) var bilinear: sampler;

// Like film, each channel saturates on its own, and a little of a bright one spills into the others: so a hot colour
// goes to white and not to a flat primary.
fn filmic(color: vec3f) -> vec3f {
  let peak = largest_of(color);
  let spill = 0.05 * peak * peak / (peak + 2.0);
  return 1.0 - exp(-1.25 * (color + spill * (1.0 - color / max(peak, 1e-9))));
}

fn srgb_from_linear(color: vec3f) -> vec3f {
  return select(1.055 * pow(color, vec3f(1.0 / 2.4)) - 0.055, 12.92 * color, color <= vec3f(0.0031308));
}

fn linear_from_srgb(color: vec3f) -> vec3f {
  return select(pow((color + 0.055) / 1.055, vec3f(2.4)), color / 12.92, color <= vec3f(0.04045));
}

// Filtered by hand: a sampler would turn a pixel that overflowed to infinity into NaN for its neighbours.
fn light_at(uv: vec2f) -> vec3f {
  let size = textureDimensions(light);
  let place = clamp(uv * vec2f(size) - 0.5, vec2f(), vec2f(size - 1u));
  let snapped = round(place * 64.0) / 64.0;
  let low = vec2u(snapped);
  let part = fract(snapped);
  if all(part == vec2f()) {
    return texel(low);
  }
  let high = min(low + 1u, size - 1u);
  let top = mix(texel(low), texel(vec2u(high.x, low.y)), part.x);
  return mix(top, mix(texel(vec2u(low.x, high.y)), texel(high), part.x), part.y);
}

fn texel(pixel: vec2u) -> vec3f {
  return min(textureLoad(light, pixel, 0).rgb, vec3f(BRIGHTEST));
}

fn graded(uv: vec2f) -> vec4f {
  var solids = vec4f();
  if grade.has_backdrop != 0u {
    solids = textureSampleLevel(backdrop, bilinear, uv, 0.0);
  }
  var color = solids.rgb + (1.0 - solids.a) * grade.background + light_at(uv);
  if grade.bloom > 0.0 {
    let glow_uv = uv * 0.5 * vec2f(textureDimensions(light)) / vec2f(textureDimensions(glow));
    color += grade.bloom * textureSampleLevel(glow, bilinear, glow_uv, 0.0).rgb;
  }
  color *= grade.exposure;
  if grade.tonemap == FILMIC {
    color = filmic(color);
  }
  color = saturate(color);
  let is_raw = grade.tonemap == RAW;
  if grade.target_encodes == 0u && !is_raw {
    color = srgb_from_linear(color);
  } else if grade.target_encodes != 0u && is_raw {
    color = linear_from_srgb(color);
  }
  return vec4f(color, select(1.0, max(solids.a, largest_of(color)), grade.transparent != 0u));
}
