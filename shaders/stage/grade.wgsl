// Puts the light over the backdrop, and maps it to the screen.
#import "shared/stage.wgsl"
#import "lib/exact_texture.wgsl"
#import "lib/math.wgsl"

@binding(auto) var<uniform> grade: Grade;
@binding(auto) var light: texture_2d<f32>;
@binding(auto) var backdrop: texture_2d<f32>;
@binding(auto) var glow: texture_2d<f32>;
@binding(auto) var bilinear: sampler;
@binding(auto) var underlay: ExactTexture;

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
fn light_at(uv: vec2f) -> vec4f {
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

fn texel(pixel: vec2u) -> vec4f {
  return min(textureLoad(light, pixel, 0), vec4f(BRIGHTEST));
}

fn encoded(color: vec3f) -> vec3f {
  return select(srgb_from_linear(color), color, grade.tonemap == RAW);
}

// Pages and files blend encoded colours, so what covers is encoded apart from its alpha, which darkens it. Colour beyond
// what `alpha` can account for is light: the more of that, the less darkening. It hides no more than it must.
fn premultiplied(color: vec3f, alpha: f32) -> vec4f {
  let covering = min(color, vec3f(alpha));
  let darkening = encoded(covering) - encoded(covering / max(alpha, 1e-9)) * alpha;
  let shown = saturate(encoded(color) - darkening * covering / max(color, vec3f(1e-9)));
  return vec4f(shown, max(alpha, largest_of(shown)));
}

fn solids_at(uv: vec2f) -> vec4f {
  if grade.has_backdrop == 0u {
    return vec4f();
  }
  return textureSampleLevel(backdrop, bilinear, uv, 0.0);
}

// Linear and premultiplied. In an opaque picture, alpha is instead the transmittance of the particles.
fn exposed(uv: vec2f, behind: vec4f) -> vec4f {
  let particles = light_at(uv);
  let clear = saturate(1.0 - particles.a);
  var color = behind.rgb * clear + particles.rgb;
  if grade.bloom > 0.0 {
    let glow_uv = uv * 0.5 * vec2f(textureDimensions(light)) / vec2f(textureDimensions(glow));
    color += grade.bloom * textureSampleLevel(glow, bilinear, glow_uv, 0.0).rgb;
  }
  let alpha = select(clear, 1.0 - (1.0 - behind.a) * clear, grade.transparent != 0u);
  var sum = vec4f(color * grade.exposure, alpha) * grade.share;
  if grade.has_underlay != 0u {
    sum += textureLoad(underlay, vec2u(uv * vec2f(textureDimensions(underlay))), 0);
  }
  return sum;
}

// As much of a surface's colour as has no more luminance than the background.
fn up_to_background(color: vec3f, coverage: f32) -> vec3f {
  const LUMINANCE = vec3f(0.2126, 0.7152, 0.0722);
  return color * saturate(coverage * grade.exposure * dot(grade.background, LUMINANCE) / max(dot(color, LUMINANCE), 1e-20));
}

// The background is display-referred: it is not tone mapped. Nor are solids and covering particles, up to its
// luminance, so that those of its colour do not show. All other light is tone mapped, and added by a screen blend.
fn filmic_over(behind: vec3f, sum: vec4f) -> vec3f {
  let through = min(up_to_background(behind * grade.exposure, 1.0) * sum.a, sum.rgb);
  let of_particles = max(sum.rgb - behind * (grade.exposure * sum.a), vec3f());
  let base = through + up_to_background(of_particles, 1.0 - sum.a);
  return mix(saturate(base), vec3f(1.0), filmic(max(sum.rgb - base, vec3f())));
}

fn graded(uv: vec2f) -> vec4f {
  let solids = solids_at(uv);
  let behind = vec4f(solids.rgb + (1.0 - solids.a) * grade.background, solids.a);
  let sum = exposed(uv, behind);
  if grade.is_linear != 0u {
    let keeps_alpha = grade.transparent != 0u || grade.is_underlay != 0u;
    return vec4f(min(sum.rgb, vec3f(BRIGHTEST)), select(1.0, min(sum.a, 1.0), keeps_alpha));
  }
  var color = sum.rgb;
  if grade.tonemap == FILMIC {
    color = filmic_over(behind.rgb, sum);
  }
  color = saturate(color);
  if grade.is_sprite != 0u {
    // Alpha is rounded up to what a byte holds before it divides, so that faint light keeps its strength.
    let alpha = saturate(max(round(sum.a * 255.0), ceil(largest_of(color) * 255.0 - 0.02)) / 255.0);
    let written = encoded(saturate(color * select(0.0, 1.0 / alpha, alpha > 0.0)));
    return vec4f(select(written, linear_from_srgb(written), grade.target_encodes != 0u), alpha);
  }
  if grade.transparent != 0u {
    let shown = premultiplied(color, min(sum.a, 1.0));
    let written = select(shown.rgb, shown.rgb * select(0.0, 1.0 / shown.a, shown.a >= 0.5 / 255.0), grade.straight_alpha != 0u);
    return vec4f(select(written, linear_from_srgb(written), grade.target_encodes != 0u), shown.a);
  }
  if grade.target_encodes == 0u {
    return vec4f(encoded(color), 1.0);
  }
  return vec4f(select(color, linear_from_srgb(color), grade.tonemap == RAW), 1.0);
}
