// Alpha clip and alpha to coverage, for opaque draws.
#import "render/shading/r2_sequence.wgsl"
#import "render/shading/texture.wgsl"
#import "render/view.wgsl"

fn logit(x: vec4f) -> vec4f {
  let clamped = clamp(x, vec4f(1e-6), vec4f(1.0 - 1e-6));
  return log(clamped / (1.0 - clamped));
}

// The fraction of the texels under each pixel whose alpha reaches `cutoff`. Testing a mip level's mean alpha would
// erase thin features. So, as variance shadow maps do for depth (Donnelly and Lauritzen, "Variance Shadow Maps", 2006),
// this estimates the distribution from its first two moments. The estimate is exact at any cutoff where alpha is all 0
// and 1, and where it is constant.
fn alpha_coverage(frames: Frames, coords: TexCoords, cutoff: f32) -> vec4f {
  // Half-float rounding alone can give this much.
  const MIN_VARIANCE = 0.004;
  const MAX_LOG2_ANISOTROPY = 3.0;
  // At a grazing angle the mip level follows the longer axis of the pixel, and would spread the dither along the other.
  let size = frame_size(frames);
  let area = abs(coords.ddx.x * coords.ddy.y - coords.ddx.y * coords.ddy.x) * size.x * size.y;
  let major_level = mip_level(frames, coords);
  let level = clamp(log2(max(area, 1e-9)) - major_level, max(major_level - MAX_LOG2_ANISOTROPY, 0.0), major_level);
  let mean = sample_frames(mip_levels(frames, level), coords.u, coords.v).a;
  let passes = step(vec4f(cutoff), mean);
  if level <= 0.0 || cutoff <= 0.0 || cutoff > 1.0 {
    return passes;
  }
  // The moments hold alpha × (1 - alpha). This is a fraction of the maximum variance for the mean. A texture that is
  // magnified keeps a sharp edge.
  let moments = sample_frames(mip_levels(Frames(frames.rects + MAX_MIP_LEVELS, frames.blend), level), coords.u, coords.v).r;
  let max_variance = mean * (1.0 - mean);
  let variance = saturate(1.0 - moments / max(max_variance, vec4f(1e-12))) * min(level, 1.0);
  let log_odds = (logit(mean) - (1.0 - variance) * logit(vec4f(cutoff))) * inverseSqrt(max(variance, vec4f(MIN_VARIANCE)));
  let estimate = 1.0 / (1.0 + exp(-clamp(log_odds, vec4f(-20.0), vec4f(20.0))));
  return select(estimate, passes, (variance < vec4f(MIN_VARIANCE)) | (max_variance <= vec4f()));
}

struct OpaqueOutput {
  @location(0) color: vec4f,
  @builtin(sample_mask) samples: u32,
}

// The MSAA samples of a shape's `coverage`, where `passing` of them pass the alpha test.
fn sample_masks(coverage: vec4f, passing: vec4f) -> vec4u {
  return (vec4u(1u) << vec4u(coverage * passing + 0.5)) - 1u;
}

// A cut-out's coverage is dithered. Each particle's 8-bit `seed` gives it its own offset and first sample, so that the
// coverage of overlapping cut-outs accumulates.
fn cut_out_masks(coverage: vec4f, alpha_fraction: vec4f, x: vec4f, y: vec4f, seed: u32) -> vec4u {
  let dither = r2_dither(vec4u(x), vec4u(y), seed);
  let samples = f32(view.samples);
  let masks = sample_masks(coverage, min(floor(alpha_fraction * samples + dither), vec4f(samples))) << vec4u(seed & (view.samples - 1u));
  return (masks | (masks >> vec4u(view.samples))) & vec4u((1u << view.samples) - 1u);
}
