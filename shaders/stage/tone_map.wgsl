// Composites the particles and bloom over the backdrop, then applies exposure, tone mapping and sRGB encoding.
#import "lib/srgb.wgsl"
#import "shared/stage.wgsl"
#import "lib/exact_texture.wgsl"
#import "lib/math.wgsl"
#import "render/refraction.wgsl"

@binding(auto) var<uniform> tone_map_params: ToneMapParams;
@binding(auto) var light: texture_2d<f32>;
@binding(auto) var backdrop: texture_2d<f32>;
@binding(auto) var bloom_texture: texture_2d<f32>;
@binding(auto) var bilinear: sampler;
@binding(auto) var underlay: UnfilterableTexture;

const FILMIC_GAIN = 1.25;
const FILMIC_CROSSTALK = 0.05;
const FILMIC_CROSSTALK_KNEE = 2.0;

// Exponential tone mapping per channel, with crosstalk from the brightest into the others, so that a very bright colour
// desaturates to white and does not clip to a primary.
fn filmic(color: vec3f) -> vec3f {
  let peak = largest_of(color);
  let crosstalk = FILMIC_CROSSTALK * peak * peak / (peak + FILMIC_CROSSTALK_KNEE);
  return 1.0 - exp(-FILMIC_GAIN * (color + crosstalk * (1.0 - color / max(peak, 1e-9))));
}

// Manual bilinear filtering: a sampler would turn a pixel that overflowed to infinity into NaN for its neighbours.
fn sample_hdr(uv: vec2f) -> vec4f {
  let size = textureDimensions(light);
  let position = clamp(uv * vec2f(size) - 0.5, vec2f(), vec2f(size - 1u));
  let snapped = round(position * 64.0) / 64.0;
  let low = vec2u(snapped);
  let fraction = fract(snapped);
  if all(fraction == vec2f()) {
    return texel(low);
  }
  let high = min(low + 1u, size - 1u);
  let top = mix(texel(low), texel(vec2u(high.x, low.y)), fraction.x);
  return mix(top, mix(texel(vec2u(low.x, high.y)), texel(high), fraction.x), fraction.y);
}

fn texel(pixel: vec2u) -> vec4f {
  return min(textureLoad(light, pixel, 0), vec4f(MAX_HALF_FLOAT));
}

fn display_encoded(color: vec3f) -> vec3f {
  return select(srgb_from_linear(color), color, tone_map_params.tonemap == RAW);
}

// Web pages and image files blend in sRGB space, so the part of the colour within `alpha` is encoded and then
// premultiplied, which darkens it. Colour beyond `alpha` is additive: the more of that, the less darkening. Alpha is
// raised only as far as valid premultiplied colour needs.
fn premultiplied(color: vec3f, alpha: f32) -> vec4f {
  let within_alpha = min(color, vec3f(alpha));
  let darkening = display_encoded(within_alpha) - display_encoded(within_alpha / max(alpha, 1e-9)) * alpha;
  let display_color = saturate(display_encoded(color) - darkening * within_alpha / max(color, vec3f(1e-9)));
  return vec4f(display_color, max(alpha, largest_of(display_color)));
}

fn solids_at(uv: vec2f) -> vec4f {
  if tone_map_params.has_backdrop == 0u {
    return vec4f();
  }
  return textureSampleLevel(backdrop, bilinear, uv, 0.0);
}

// Linear and premultiplied. In an opaque image, alpha is instead the transmittance of the particles.
fn exposed_color(uv: vec2f, distortion: vec2f, backdrop_color: vec4f) -> vec4f {
  let particles = sample_hdr(uv + distortion);
  let transmittance = saturate(1.0 - particles.a);
  var color = backdrop_color.rgb * transmittance + particles.rgb;
  if tone_map_params.bloom > 0.0 {
    let bloom_uv = uv * 0.5 * vec2f(textureDimensions(light)) / vec2f(textureDimensions(bloom_texture));
    color += tone_map_params.bloom * textureSampleLevel(bloom_texture, bilinear, bloom_uv, 0.0).rgb;
  }
  let alpha = select(transmittance, 1.0 - (1.0 - backdrop_color.a) * transmittance, tone_map_params.transparent != 0u);
  var sum = vec4f(color * tone_map_params.exposure, alpha) * tone_map_params.frame_weight;
  if tone_map_params.has_underlay != 0u {
    sum += textureLoad(underlay, vec2u(uv * vec2f(textureDimensions(underlay))), 0);
  }
  return sum;
}

// Scales a surface's colour down to at most the background's luminance.
fn limit_to_background(color: vec3f, coverage: f32) -> vec3f {
  return color * saturate(coverage * tone_map_params.exposure * luminance(tone_map_params.background) / max(luminance(color), 1e-20));
}

// The background is display-referred: it is not tone mapped. Nor are solids and occluding particles, up to its
// luminance, so that those of its colour do not show. All other light is tone mapped, and added by a screen blend.
fn filmic_over(backdrop_color: vec3f, sum: vec4f) -> vec3f {
  let transmitted = min(limit_to_background(backdrop_color * tone_map_params.exposure, 1.0) * sum.a, sum.rgb);
  let particle_color = max(sum.rgb - backdrop_color * (tone_map_params.exposure * sum.a), vec3f());
  let base = transmitted + limit_to_background(particle_color, 1.0 - sum.a);
  return mix(saturate(base), vec3f(1.0), filmic(max(sum.rgb - base, vec3f())));
}

fn tone_mapped(uv: vec2f) -> vec4f {
  let size = vec2f(textureDimensions(light));
  let pixel = vec2u(uv * size);
  let distortion = distortion_at(pixel) / size;
  let solids = solids_at(uv + distortion + refraction_at(pixel) / size);
  let backdrop_color = vec4f(solids.rgb + (1.0 - solids.a) * tone_map_params.background, solids.a);
  let sum = exposed_color(uv, distortion, backdrop_color);
  if tone_map_params.is_linear != 0u {
    let keeps_alpha = tone_map_params.transparent != 0u || tone_map_params.is_underlay != 0u;
    return vec4f(min(sum.rgb, vec3f(MAX_HALF_FLOAT)), select(1.0, min(sum.a, 1.0), keeps_alpha));
  }
  var color = sum.rgb;
  if tone_map_params.tonemap == FILMIC {
    color = filmic_over(backdrop_color.rgb, sum);
  }
  color = saturate(color);
  if tone_map_params.is_sprite != 0u {
    // Alpha is rounded up to 8 bits before unpremultiplying, so that faint light keeps its intensity.
    let alpha = saturate(max(round(sum.a * 255.0), ceil(largest_of(color) * 255.0 - 0.02)) / 255.0);
    let output_color = display_encoded(saturate(color * select(0.0, 1.0 / alpha, alpha > 0.0)));
    return vec4f(select(output_color, linear_from_srgb(output_color), tone_map_params.target_is_srgb != 0u), alpha);
  }
  if tone_map_params.transparent != 0u {
    let display_color = premultiplied(color, min(sum.a, 1.0));
    let output_color = select(display_color.rgb, display_color.rgb * select(0.0, 1.0 / display_color.a, display_color.a >= 0.5 / 255.0), tone_map_params.straight_alpha != 0u);
    return vec4f(select(output_color, linear_from_srgb(output_color), tone_map_params.target_is_srgb != 0u), display_color.a);
  }
  if tone_map_params.target_is_srgb == 0u {
    return vec4f(display_encoded(color), 1.0);
  }
  return vec4f(select(color, linear_from_srgb(color), tone_map_params.tonemap == RAW), 1.0);
}
