// Fragment stages shared by quads, ribbons, meshes and sheets on the hardware rasteriser.
//
// A tile-based GPU keeps every vertex of a pass in memory, so each kind's `VertexOutput` holds only what it needs.
#import "render/material.wgsl"
#extern VertexOutput fragment_color material_inputs_at tex_coord_of

// (Key, item) pairs from back to front, if the blend mode is sorted.
@binding(auto) var<storage> depth_order: array<vec2u>;
// If the draw is opaque: alpha × (1 - alpha) of its textures, mipmapped.
@binding(auto) var alpha_moments: texture_2d_array<f32>;

// A vertex outside the clip volume.
fn culled_vertex() -> VertexOutput {
  var out = VertexOutput();
  out.position = vec4f(2.0, 2.0, 2.0, 1.0);
  return out;
}

// The layer in 8 bits, the particle's seed for dithering in 8, and the blend between frames in 16.
fn pack_frames(material: MaterialInputs) -> u32 {
  let seed = select(0u, hash(particle_seed) & 0xff00u, BLEND == OPAQUE);
  return select(0u, material.layer | seed | pack2x16unorm(vec2f(0.0, material.frame_blend)), TEXTURED);
}

fn unpack_material_inputs(color: vec4f, glow_and_threshold: vec4f, frames: u32) -> MaterialInputs {
  let glow = max(glow_and_threshold.rgb, vec3f());
  return MaterialInputs(max(color, vec4f()), glow, glow_and_threshold.w, frames & 0xffu, unpack2x16unorm(frames).y);
}

fn sorted_index(index: u32) -> u32 {
  if IS_SORTED {
    return depth_order[index].y;
  }
  return index;
}

@fragment
fn fragment(in: VertexOutput) -> @location(0) vec4f {
  return fragment_color(in);
}

fn logit(x: f32) -> f32 {
  let clamped = clamp(x, 1e-6, 1.0 - 1e-6);
  return log(clamped / (1.0 - clamped));
}

// The fraction of the texels under a pixel that pass the alpha test. Testing a mip level's mean alpha would erase thin
// features. So, as variance shadow maps do for depth (Donnelly and Lauritzen, "Variance Shadow Maps", 2006), this
// estimates the distribution from its first two moments. The estimate is exact at any cutoff where alpha is all 0 and
// 1, and where it is constant.
fn alpha_coverage(material: MaterialInputs, tex_coord: TexCoord) -> f32 {
  // Half-float rounding alone can give this much.
  const MIN_VARIANCE = 0.004;
  const MAX_LOG2_ANISOTROPY = 3.0;
  // At a grazing angle the mip level follows the longer axis of the pixel, and would spread the dither along the other.
  let size = vec2f(layer_size(sprite_layers, material.layer));
  let area = abs(tex_coord.ddx.x * tex_coord.ddy.y - tex_coord.ddx.y * tex_coord.ddy.x) * size.x * size.y;
  let major_level = mip_level(material, tex_coord);
  let level = clamp(log2(max(area, 1e-9)) - major_level, max(major_level - MAX_LOG2_ANISOTROPY, 0.0), major_level);
  let mean = sample_frames(sprite_layers, material, tex_coord.uv, level).a;
  let passes = f32(material.color.a * mean >= material.threshold);
  if level <= 0.0 || material.threshold <= 0.0 || material.threshold > material.color.a || mean <= 0.0 || mean >= 1.0 {
    return passes;
  }
  // As a fraction of the maximum variance for this mean. A texture that is magnified keeps a sharp edge.
  let variance = saturate(1.0 - sample_frames(alpha_moments, material, tex_coord.uv, level).r / (mean * (1.0 - mean))) * min(level, 1.0);
  if variance < MIN_VARIANCE {
    return passes;
  }
  let log_odds = (logit(mean) - (1.0 - variance) * logit(material.threshold / material.color.a)) * inverseSqrt(variance);
  return 1.0 / (1.0 + exp(-clamp(log_odds, -20.0, 20.0)));
}

// 2^32 over the plastic number, and over its square.
const R2_STEP = vec2u(0xc13fa9a9u, 0x91e10da5u);

struct OpaqueOutput {
  @location(0) color: vec4f,
  @builtin(sample_mask) samples: u32,
}

// Alpha to coverage. A cut-out's coverage is dithered by the R2 sequence (Roberts, "The Unreasonable Effectiveness of
// Quasirandom Sequences", 2018), and each particle has its own offset and first sample, so that the coverage of
// overlapping cut-outs accumulates.
@fragment
fn opaque_fragment(in: VertexOutput) -> OpaqueOutput {
  let color = fragment_color(in);
  if !TEXTURED {
    let passes = material_inputs_at(in).color.a >= material_inputs_at(in).threshold;
    return OpaqueOutput(vec4f(color.rgb, 1.0), select(0u, (1u << u32(color.a * f32(view.samples) + 0.5)) - 1u, passes));
  }
  let seed = (in.frames >> 8u) & 0xffu;
  let dither = unit_float(dot(vec2u(in.position.xy), R2_STEP) + (seed << 24u));
  let covered_samples = min(u32(alpha_coverage(material_inputs_at(in), tex_coord_of(in)) * f32(view.samples) + dither), view.samples);
  let mask = ((1u << u32(color.a * f32(covered_samples) + 0.5)) - 1u) << (seed & (view.samples - 1u));
  return OpaqueOutput(vec4f(color.rgb, 1.0), mask | (mask >> view.samples));
}
