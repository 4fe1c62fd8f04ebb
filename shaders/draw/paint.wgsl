// From a look to the colour of a pixel, for every draw but plain sprites and points. The shader declares `scene_depth`.
#import "draw/depth.wgsl"
#import "draw/shown.wgsl"
#import "lib/distance.wgsl"

const ADD = 0u;
const ALPHA = 1u;
const PREMULTIPLIED = 2u;
const OPAQUE = 3u;
const IS_SORTED = BLEND == ALPHA || BLEND == PREMULTIPLIED;

const CAMERA = 0u;
const STRETCH = 1u;
const AXIS = 2u;
const NORMAL = 3u;

// Half the least width, in pixels, at which a shape's light does not depend much on where it lies among them.
const LEAST_RADIUS = select(select(0.5, 1.0, SHAPE == SOFT), 0.0, BLEND == OPAQUE);

// Pixels that the geometry reaches past a shape's edge. A multisampled pixel gets all of its colour only if the geometry
// covers all of it.
fn edge_margin() -> f32 {
  return select(0.5, 0.0, SHAPE == SOFT) + select(0.0, 0.75, view.samples > 1u);
}

struct Paint {
  // The light that it adds, and how much of what is behind it it hides. If it is opaque: its colour and its alpha.
  color: vec4f,
  glow: vec3f,
  softness: f32,
  layers: vec2u,
  // How far it is from the first layer to the second.
  between: f32,
  cutoff: f32,
}

fn paint_of(look: Look) -> Paint {
  let opacity = max(look.opacity, 0.0);
  let alpha = max(look.color.a, 0.0) * opacity;
  var hiding = select(min(alpha, 1.0), 0.0, BLEND == ADD);
  var weight = select(select(hiding, opacity, BLEND == PREMULTIPLIED), alpha, BLEND == ADD);
  if BLEND == OPAQUE {
    weight = 1.0;
  } else if sampled < 1.0 {
    // It stands for several, one behind another.
    let gain = select(1.0 / sampled, (1.0 - pow(max(1.0 - hiding, 1e-9), 1.0 / sampled)) / hiding, hiding > 1e-3);
    hiding = min(hiding * gain, 1.0);
    weight *= gain;
  }
  let frame = look.frame - f32(FRAMES) * floor(look.frame / f32(FRAMES));
  let layers = look.layer * FRAMES + (u32(frame) + vec2u(0u, 1u)) % FRAMES;
  let color = min(max(look.color.rgb, vec3f()) * weight, vec3f(FOREVER));
  let glow = min(max(look.glow.rgb, vec3f()) * weight, vec3f(FOREVER));
  return Paint(vec4f(color, hiding), glow, look.softness * world_scale(), layers, fract(frame), look.cutoff);
}

// For a shape that has been widened to reach the pixels.
fn diluted(paint: Paint, share: f32) -> Paint {
  var thin = paint;
  if BLEND != OPAQUE {
    thin.color *= share;
    thin.glow *= share;
  }
  return thin;
}

fn is_blank(paint: Paint) -> bool {
  return select(largest_of(paint.color.rgb + paint.glow) + paint.color.a <= 0.0, paint.color.a < paint.cutoff, BLEND == OPAQUE);
}

// Where the texture is looked up, and how that changes from pixel to pixel.
struct Lookup {
  uv: vec2f,
  right: vec2f,
  down: vec2f,
}

// Premultiplied.
fn texel_of(paint: Paint, at: Lookup) -> vec4f {
  if !TEXTURED {
    return vec4f(1.0);
  }
  let texel = textureSampleGrad(sprite_layers, sprite_sampler, at.uv, paint.layers.x, at.right, at.down);
  if !BLENDS_FRAMES {
    return texel;
  }
  return mix(texel, textureSampleGrad(sprite_layers, sprite_sampler, at.uv, paint.layers.y, at.right, at.down), paint.between);
}

// `cosine` is between the normal and the way to the light.
fn hard_shade(cosine: f32) -> vec3f {
  return select(vec3f(1.0), view.ambient + view.light_color * saturate(cosine), IS_LIT);
}

// Light gets some way round a puff.
fn soft_shade(cosine: f32) -> vec3f {
  let wrapped = saturate(0.5 + 0.5 * cosine);
  return hard_shade(select(wrapped * wrapped, cosine, BLEND == OPAQUE));
}

// -1 where the view is a mirror image, as with y down. Pictures are then mirrored too, so that they read rightly.
fn handedness() -> f32 {
  return dot(cross(view.up, view.right), view.forward);
}

fn to_camera(position: vec3f) -> vec3f {
  return normalize_or(view.eye.xyz - position * view.eye.w, -view.forward);
}

// World units for each of a look's size, where clip w is `w`.
fn size_unit(w: f32) -> f32 {
  return select(world_scale(), view.pixel_ratio * abs(w) / view.pixels_per_unit, SIZE_IN_PIXELS);
}

// Premultiplied; or if it is opaque, its colour and how much of the pixel it covers.
fn painted(paint: Paint, texel: vec4f, covered: f32, shade: vec3f, pixel: vec2u, depth: f32) -> vec4f {
  let light = (paint.color.rgb * shade + paint.glow) * texel.rgb;
  if BLEND == OPAQUE {
    return vec4f(min(light / max(texel.a, 1e-6), vec3f(BRIGHTEST)), select(0.0, covered, paint.color.a * texel.a >= paint.cutoff));
  }
  var share = covered;
  if HAS_SOFT_EDGES && view.has_depth != 0u && paint.softness > 0.0 {
    share *= saturate((distance_at(depth_at(pixel)) - distance_at(depth)) / paint.softness);
  }
  return vec4f(min(light * share, vec3f(BRIGHTEST)), saturate(paint.color.a * texel.a * share));
}
