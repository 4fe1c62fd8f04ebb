// From a look to the colour of a pixel, for every draw but plain sprites and points.
#import "lib/spin.wgsl"
#import "render/depth.wgsl"
#import "render/interpolate.wgsl"
#import "render/linear_depth.wgsl"
#import "render/texture.wgsl"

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

struct MaterialInputs {
  // The light that it adds, and how much of what is behind it it hides. If it is opaque: its colour and its alpha.
  color: vec4f,
  glow: vec3f,
  // Its `cutoff` if it is opaque, and otherwise its `softness`.
  threshold: f32,
  layer: u32,
  // How far it is from that frame to the next.
  between: f32,
}

fn material_inputs_of(attributes: RenderAttributes) -> MaterialInputs {
  let opacity = max(attributes.opacity, 0.0);
  let alpha = max(attributes.color.a, 0.0) * opacity;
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
  let frame = attributes.frame - f32(FRAMES) * floor(attributes.frame / f32(FRAMES));
  let color = min(max(attributes.color.rgb, vec3f()) * weight, vec3f(LARGE_FLOAT));
  let glow = min(max(attributes.glow.rgb, vec3f()) * weight, vec3f(LARGE_FLOAT));
  let threshold = select(attributes.softness * world_scale(), attributes.cutoff, BLEND == OPAQUE);
  return MaterialInputs(vec4f(color, hiding), glow, threshold, attributes.layer * FRAMES + u32(frame) % FRAMES, fract(frame));
}

// For a shape that has been widened to reach the pixels.
fn scale_by_coverage(material: MaterialInputs, share: f32) -> MaterialInputs {
  var thin = material;
  if BLEND != OPAQUE {
    thin.color *= share;
    thin.glow *= share;
  }
  return thin;
}

fn is_blank(material: MaterialInputs) -> bool {
  return select(largest_of(material.color.rgb + material.glow) + material.color.a <= 0.0, material.color.a < material.threshold, BLEND == OPAQUE);
}

// Where the texture is looked up, and how that changes from pixel to pixel.
struct TexCoord {
  uv: vec2f,
  right: vec2f,
  down: vec2f,
}

fn mip_level(material: MaterialInputs, at: TexCoord) -> f32 {
  let size = vec2f(layer_size(sprite_layers, material.layer));
  let right = at.right * size;
  let down = at.down * size;
  return 0.5 * log2(max(max(dot(right, right), dot(down, down)), 1.0));
}

fn sample_frames(layers: texture_2d_array<f32>, material: MaterialInputs, uv: vec2f, level: f32) -> vec4f {
  let texel = sample_trilinear(layers, material.layer, uv, level);
  if !BLENDS_FRAMES {
    return texel;
  }
  let next = material.layer - material.layer % FRAMES + (material.layer + 1u) % FRAMES;
  return mix(texel, sample_trilinear(layers, next, uv, level), material.between);
}

// Premultiplied.
fn texel_of(material: MaterialInputs, at: TexCoord) -> vec4f {
  if !TEXTURED {
    return vec4f(1.0);
  }
  return sample_frames(sprite_layers, material, at.uv, mip_level(material, at));
}

// `cosine` is between the normal and the way to the light.
fn lambert(cosine: f32) -> vec3f {
  return select(vec3f(1.0), view.ambient + view.light_color * saturate(cosine), IS_LIT);
}

// Light gets some way round a puff.
fn half_lambert(cosine: f32) -> vec3f {
  let wrapped = saturate(0.5 + 0.5 * cosine);
  return lambert(select(wrapped * wrapped, cosine, BLEND == OPAQUE));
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
  return select(world_scale(), view.pixel_ratio * w / view.pixels_per_unit, SIZE_IN_PIXELS);
}

// Premultiplied; or if it is opaque, its colour and how much of the pixel its shape covers.
fn shade_material(material: MaterialInputs, texel: vec4f, covered: f32, shade: vec3f, pixel: vec2u, depth: f32) -> vec4f {
  let light = (material.color.rgb * shade + material.glow) * texel.rgb;
  if BLEND == OPAQUE {
    return vec4f(min(light / max(texel.a, 1e-6), vec3f(BRIGHTEST)), covered);
  }
  var share = covered;
  if HAS_SOFT_EDGES && view.has_depth != 0u && material.threshold > 0.0 {
    share *= saturate((distance_at(depth_at(pixel)) - distance_at(depth)) / material.threshold);
  }
  return vec4f(min(light * share, vec3f(BRIGHTEST)), saturate(material.color.a * texel.a * share));
}
