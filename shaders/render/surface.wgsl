// What the hardware's quads, ribbons, meshes and sheets have in common.
//
// A tile-based GPU keeps every vertex of a pass in memory, so each kind's `VertexOutput` holds only what it needs.
#import "render/material.wgsl"
#extern VertexOutput color_of material_inputs_at tex_coord_of

// Keys and items, from back to front, if the blend is one that is sorted.
@binding(auto) var<storage> depth_order: array<vec2u>;
// If the draw is opaque: alpha × (1 - alpha) of its textures, mipmapped.
@binding(auto) var alpha_moments: texture_2d_array<f32>;

// A corner that is clipped away.
fn culled_vertex() -> VertexOutput {
  var corner = VertexOutput();
  corner.position = vec4f(2.0, 2.0, 2.0, 1.0);
  return corner;
}

// The layer in 8 bits, the particle's seed for dithering in 8, and the blend between frames in 16.
fn pack_frames(material: MaterialInputs) -> u32 {
  let seed = select(0u, hash(particle_key) & 0xff00u, BLEND == OPAQUE);
  return select(0u, material.layer | seed | pack2x16unorm(vec2f(0.0, material.between)), TEXTURED);
}

fn unpack_material_inputs(color: vec4f, glow_and_threshold: vec4f, frames: u32) -> MaterialInputs {
  let glow = max(glow_and_threshold.rgb, vec3f());
  return MaterialInputs(max(color, vec4f()), glow, glow_and_threshold.w, frames & 0xffu, unpack2x16unorm(frames).y);
}

fn in_order(index: u32) -> u32 {
  if IS_SORTED {
    return depth_order[index].y;
  }
  return index;
}

@fragment
fn fragment(corner: VertexOutput) -> @location(0) vec4f {
  return color_of(corner);
}

fn logit(x: f32) -> f32 {
  let clamped = clamp(x, 1e-6, 1.0 - 1e-6);
  return log(clamped / (1.0 - clamped));
}

// The fraction of the texels under a pixel that pass the alpha test. Testing a mip level's mean alpha would erase thin
// features. So, as variance shadow maps do for depth, this estimates the distribution from its first two moments. The
// estimate is exact at any cutoff where alpha is all 0 and 1, and where it is constant.
fn alpha_coverage(material: MaterialInputs, at: TexCoord) -> f32 {
  // What rounding to half floats alone can give.
  const LEAST_VARIANCE = 0.004;
  // At a grazing angle the mip level follows the longer axis of the pixel, and would spread the dither along the other.
  let size = vec2f(layer_size(sprite_layers, material.layer));
  let area = abs(at.right.x * at.down.y - at.right.y * at.down.x) * size.x * size.y;
  let longer = mip_level(material, at);
  let level = clamp(log2(max(area, 1e-9)) - longer, max(longer - 3.0, 0.0), longer);
  let mean = sample_frames(sprite_layers, material, at.uv, level).a;
  let passes = f32(material.color.a * mean >= material.threshold);
  if level <= 0.0 || material.threshold <= 0.0 || material.threshold > material.color.a || mean <= 0.0 || mean >= 1.0 {
    return passes;
  }
  // As a fraction of the most that this mean allows. A texture that is magnified keeps a sharp edge.
  let variance = saturate(1.0 - sample_frames(alpha_moments, material, at.uv, level).r / (mean * (1.0 - mean))) * min(level, 1.0);
  if variance < LEAST_VARIANCE {
    return passes;
  }
  let odds = (logit(mean) - (1.0 - variance) * logit(material.threshold / material.color.a)) * inverseSqrt(variance);
  return 1.0 / (1.0 + exp(-clamp(odds, -20.0, 20.0)));
}

struct Solid {
  @location(0) color: vec4f,
  @builtin(sample_mask) samples: u32,
}

// Alpha to coverage. A cut-out's is dithered by the R2 sequence, and each particle has its own offset and first sample,
// so that cut-outs which overlap hide more than one does.
@fragment
fn solid_fragment(corner: VertexOutput) -> Solid {
  let color = color_of(corner);
  if !TEXTURED {
    let passes = material_inputs_at(corner).color.a >= material_inputs_at(corner).threshold;
    return Solid(vec4f(color.rgb, 1.0), select(0u, (1u << u32(color.a * f32(view.samples) + 0.5)) - 1u, passes));
  }
  let seed = (corner.frames >> 8u) & 0xffu;
  let dither = unit_float(dot(vec2u(corner.position.xy), vec2u(0xc13fa9a9u, 0x91e10da5u)) + (seed << 24u));
  let passed = min(u32(alpha_coverage(material_inputs_at(corner), tex_coord_of(corner)) * f32(view.samples) + dither), view.samples);
  let mask = ((1u << u32(color.a * f32(passed) + 0.5)) - 1u) << (seed & (view.samples - 1u));
  return Solid(vec4f(color.rgb, 1.0), mask | (mask >> view.samples));
}
