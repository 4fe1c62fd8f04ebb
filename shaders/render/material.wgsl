// Shading, from render attributes to a pixel's colour, for every draw but plain sprites and points.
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

// In pixels: the smallest radius at which a shape's total energy barely depends on its subpixel position.
const MIN_RADIUS = select(select(0.5, 1.0, SHAPE == SOFT), 0.0, BLEND == OPAQUE);

// Pixels by which the geometry extends past a shape's edge. Under MSAA a pixel gets its full colour only if the
// geometry covers every sample.
fn edge_margin() -> f32 {
  return select(0.5, 0.0, SHAPE == SOFT) + select(0.0, 0.75, view.samples > 1u);
}

struct MaterialInputs {
  // Premultiplied colour, and the fraction of the background that it occludes. Opaque draws: straight colour and alpha.
  color: vec4f,
  // Emissive: added without lighting.
  glow: vec3f,
  // Opaque draws: the alpha test's `cutoff`. Others: `softness`, the depth fade distance of soft particles.
  threshold: f32,
  layer: u32,
  // The flipbook's cross-fade from `layer` to the next frame.
  frame_blend: f32,
}

fn material_inputs_of(attributes: RenderAttributes) -> MaterialInputs {
  let opacity = max(attributes.opacity, 0.0);
  let alpha = max(attributes.color.a, 0.0) * opacity;
  var occlusion = select(min(alpha, 1.0), 0.0, BLEND == ADD);
  var weight = select(select(occlusion, opacity, BLEND == PREMULTIPLIED), alpha, BLEND == ADD);
  if BLEND == OPAQUE {
    weight = 1.0;
  } else if drawn_fraction < 1.0 {
    // Thinning compensation: composite as 1 / drawn_fraction particles, one behind another.
    let gain = select(1.0 / drawn_fraction, (1.0 - pow(max(1.0 - occlusion, 1e-9), 1.0 / drawn_fraction)) / occlusion, occlusion > 1e-3);
    occlusion = min(occlusion * gain, 1.0);
    weight *= gain;
  }
  let frame = attributes.frame - f32(FRAMES) * floor(attributes.frame / f32(FRAMES));
  let color = min(max(attributes.color.rgb, vec3f()) * weight, vec3f(LARGE_FLOAT));
  let glow = min(max(attributes.glow.rgb, vec3f()) * weight, vec3f(LARGE_FLOAT));
  let threshold = select(attributes.softness * world_scale(), attributes.cutoff, BLEND == OPAQUE);
  return MaterialInputs(vec4f(color, occlusion), glow, threshold, attributes.layer * FRAMES + u32(frame) % FRAMES, fract(frame));
}

// Conserves the energy of a shape that has been widened to the minimum pixel size.
fn scale_by_coverage(material: MaterialInputs, fraction: f32) -> MaterialInputs {
  var scaled = material;
  if BLEND != OPAQUE {
    scaled.color *= fraction;
    scaled.glow *= fraction;
  }
  return scaled;
}

fn is_invisible(material: MaterialInputs) -> bool {
  return select(largest_of(material.color.rgb + material.glow) + material.color.a <= 0.0, material.color.a < material.threshold, BLEND == OPAQUE);
}

// Texture coordinates and their screen-space derivatives.
struct TexCoord {
  uv: vec2f,
  ddx: vec2f,
  ddy: vec2f,
}

fn mip_level(material: MaterialInputs, tex_coord: TexCoord) -> f32 {
  let size = vec2f(layer_size(sprite_layers, material.layer));
  let ddx = tex_coord.ddx * size;
  let ddy = tex_coord.ddy * size;
  return 0.5 * log2(max(max(dot(ddx, ddx), dot(ddy, ddy)), 1.0));
}

fn sample_frames(layers: texture_2d_array<f32>, material: MaterialInputs, uv: vec2f, level: f32) -> vec4f {
  let texel = sample_trilinear(layers, material.layer, uv, level);
  if !BLENDS_FRAMES {
    return texel;
  }
  let next = material.layer - material.layer % FRAMES + (material.layer + 1u) % FRAMES;
  return mix(texel, sample_trilinear(layers, next, uv, level), material.frame_blend);
}

// Premultiplied.
fn sample_material(material: MaterialInputs, tex_coord: TexCoord) -> vec4f {
  if !TEXTURED {
    return vec4f(1.0);
  }
  return sample_frames(sprite_layers, material, tex_coord.uv, mip_level(material, tex_coord));
}

// `cosine` is between the normal and the direction to the light.
fn lambert(cosine: f32) -> vec3f {
  return select(vec3f(1.0), view.ambient + view.light_color * saturate(cosine), IS_LIT);
}

// Half-Lambert wrap lighting approximates scattering through smoke. Opaque draws get plain Lambert.
fn half_lambert(cosine: f32) -> vec3f {
  let wrapped = saturate(0.5 + 0.5 * cosine);
  return lambert(select(wrapped * wrapped, cosine, BLEND == OPAQUE));
}

// -1 where the view is mirrored, as with y down. Textures are then mirrored too, so that they do not appear flipped.
fn handedness() -> f32 {
  return dot(cross(view.up, view.right), view.forward);
}

fn to_camera(position: vec3f) -> vec3f {
  return normalize_or(view.eye.xyz - position * view.eye.w, -view.forward);
}

// World units per unit of the `size` attribute, at clip-space `w`.
fn world_units_per_size(w: f32) -> f32 {
  return select(world_scale(), view.pixel_ratio * w / view.pixels_per_unit, SIZE_IN_PIXELS);
}

// Returns premultiplied colour; or for an opaque draw, straight colour and the shape's coverage.
fn shade_material(material: MaterialInputs, texel: vec4f, shape_coverage: f32, lighting: vec3f, pixel: vec2u, depth: f32) -> vec4f {
  let radiance = (material.color.rgb * lighting + material.glow) * texel.rgb;
  if BLEND == OPAQUE {
    return vec4f(min(radiance / max(texel.a, 1e-6), vec3f(MAX_HALF_FLOAT)), shape_coverage);
  }
  var fade = shape_coverage;
  if HAS_SOFT_EDGES && view.has_depth != 0u && material.threshold > 0.0 {
    fade *= saturate((linear_depth(depth_at(pixel)) - linear_depth(depth)) / material.threshold);
  }
  return vec4f(min(radiance * fade, vec3f(MAX_HALF_FLOAT)), saturate(material.color.a * texel.a * fade));
}
