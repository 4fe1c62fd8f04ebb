// From a particle's render attributes to the inputs of shading. The generated code declares the draw's constants.
#import "shared/atlas.wgsl"
#import "lib/spin.wgsl"
#import "render/camera.wgsl"
#import "render/geometry/interpolate.wgsl"
#import "render/shading/flags.wgsl"

// For each member of the pool.
@binding(auto) var<uniform> draws: array<DrawParams, MAX_MEMBERS>;

fn draw_params() -> DrawParams {
  return draws[pool_member()];
}

// Whether a block of the list has anything for this dispatch. It is uniform across a workgroup.
fn is_drawn_block(index: u32) -> bool {
  let row = block_list.blocks[index].instance;
  return block_list.blocks[index].filled != 0u && is_shown(table.rows[row].instance)
    && draws[table.rows[row].emitter.member].block_slots != 0u;
}

const ADD = 0u;
const ALPHA = 1u;
const PREMULTIPLIED = 2u;
const OPAQUE = 3u;
const DISTORT = 4u;

const CAMERA = 0u;
const STRETCH = 1u;
const AXIS = 2u;
const NORMAL = 3u;

// The same colours for a Surface, which has them straight.
struct SurfaceInputs {
  color: vec4f,
  glow: vec3f,
  // The fraction of the alpha that occludes.
  occlusion: f32,
  // Multiplies the result.
  coverage: f32,
}

struct MaterialInputs {
  // Premultiplied colour, and the fraction of the background that it occludes. Opaque draws: straight colour and alpha.
  color: vec4f,
  // Emissive: added without lighting.
  glow: vec3f,
  // Opaque draws: the alpha test's `cutoff`. Others: `softness`, the depth fade distance of soft particles.
  threshold: f32,
  // Among the frames of all the draw's textures.
  frame: u32,
  // The flipbook's cross-fade to the next frame.
  frame_blend: f32,
  // FLIP_X, FLIP_Y and NEAREST.
  options: u32,
  surface: SurfaceInputs,
}

fn material_inputs_of(attributes: RenderAttributes) -> MaterialInputs {
  let opacity = max(attributes.opacity, 0.0);
  let alpha = max(attributes.color.a, 0.0) * opacity;
  var occlusion = select(min(alpha, 1.0), 0.0, BLEND == ADD);
  var weight = select(select(occlusion, opacity, BLEND == PREMULTIPLIED), alpha, BLEND == ADD);
  var surface = SurfaceInputs(vec4f(attributes.color.rgb, alpha), attributes.glow.rgb, select(1.0, 0.0, BLEND == ADD), 1.0);
  if BLEND == PREMULTIPLIED {
    surface.color.a = opacity;
    surface.occlusion = max(attributes.color.a, 0.0);
  }
  if IS_OPAQUE {
    weight = 1.0;
  } else if drawn_fraction < 1.0 {
    // Thinning compensation: composite as 1 / drawn_fraction particles, one behind another.
    let gain = select(1.0 / drawn_fraction, (1.0 - pow(max(1.0 - occlusion, 1e-9), 1.0 / drawn_fraction)) / occlusion, occlusion > 1e-3);
    occlusion = min(occlusion * gain, 1.0);
    weight *= gain;
    surface.coverage = gain;
  }
  let frame = attributes.frame - f32(FRAMES) * floor(attributes.frame / f32(FRAMES));
  let color = min(max(attributes.color.rgb, vec3f()) * weight, vec3f(LARGE_FLOAT));
  let glow = min(max(attributes.glow.rgb, vec3f()) * weight, vec3f(LARGE_FLOAT));
  let threshold = select(attributes.softness * world_scale(), attributes.cutoff, IS_OPAQUE);
  let frame_blend = select(0.0, fract(frame), has(ALL_FLAGS, CROSS_FADED));
  let options = select(0u, FLIP_X, attributes.flip_x) | select(0u, FLIP_Y, attributes.flip_y) | select(0u, NEAREST, has(ALL_FLAGS, NEAREST_FILTER));
  return MaterialInputs(vec4f(color, occlusion), glow, threshold, attributes.layer * FRAMES + u32(frame) % FRAMES, frame_blend, options, surface);
}

// Conserves the energy of a shape that has been widened to the minimum pixel size.
fn scale_by_coverage(material: MaterialInputs, fraction: f32) -> MaterialInputs {
  var scaled = material;
  if !IS_OPAQUE {
    scaled.color *= fraction;
    scaled.glow *= fraction;
    scaled.surface.coverage *= fraction;
  }
  return scaled;
}

// A material can make anything of any colour.
fn is_invisible(material: MaterialInputs) -> bool {
  if MATERIAL_ID != 0u {
    return false;
  }
  return select(largest_of(material.color.rgb + material.glow) + material.color.a <= 0.0, material.color.a < material.threshold, IS_OPAQUE);
}

fn frames_of(material: MaterialInputs) -> Frames {
  let next = material.frame - material.frame % FRAMES + (material.frame + 1u) % FRAMES;
  return Frames(draw_params().first_rect + vec2u(material.frame, next) * RECTS_PER_FRAME, material.frame_blend);
}

// The texture's alpha that passes an opaque draw's test.
fn texture_cutoff(material: MaterialInputs) -> f32 {
  return material.threshold / max(material.color.a, 1e-30);
}

// Eight bits, for the particle that was loaded last.
fn dither_seed() -> u32 {
  return (hash(particle_seed) >> 8u) & 0xffu;
}

// World units per unit of the `size` attribute, at clip-space `w`.
fn world_units_per_size(w: f32) -> f32 {
  return select(world_scale(), view.pixel_ratio * w / view.pixels_per_unit, SIZE_IN_PIXELS);
}

// Maps a float to an unsigned key that sorts in descending order.
fn descending_key(x: f32) -> u32 {
  let bits = select(bitcast<u32>(x), 0u, x == 0.0);
  return select(bits, 0x7fffffffu - bits, bits < 0x80000000u);
}
