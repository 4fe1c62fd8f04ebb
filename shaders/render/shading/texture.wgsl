// Trilinear sampling of the texture atlas.
//
// This folder shades four pixels at once, one in each component of a vec4: a quad of 2 by 2 in the compute rasteriser.
// A fragment shader passes its one pixel in all four and uses the first, and the compiler drops the rest.
#import "shared/atlas.wgsl"
#import "render/shading/flags.wgsl"

@binding(auto) var atlas: texture_2d_array<f32>;
@binding(auto) var atlas_sampler: sampler;
@binding(auto) var<storage> atlas_rects: array<AtlasRect>;

struct Colors {
  r: vec4f,
  g: vec4f,
  b: vec4f,
  a: vec4f,
}

fn uniform_colors(color: vec4f) -> Colors {
  return Colors(color.rrrr, color.gggg, color.bbbb, color.aaaa);
}

// From (0, 0) at the top left to (1, 1), and the screen-space derivatives at the first pixel.
struct TexCoords {
  u: vec4f,
  v: vec4f,
  ddx: vec2f,
  ddy: vec2f,
}

fn frame_size(frames: Frames) -> vec2f {
  return atlas_rects[frames.rects.x].size;
}

fn mip_level(frames: Frames, coords: TexCoords) -> f32 {
  let ddx = coords.ddx * frame_size(frames);
  let ddy = coords.ddy * frame_size(frames);
  let level = 0.5 * log2(max(max(dot(ddx, ddx), dot(ddy, ddy)), 1.0));
  return min(level, f32(atlas_rects[frames.rects.x].last_level));
}

// `options` are FLIP_X, FLIP_Y and NEAREST. Nearest filtering applies only until two texels share a pixel, past which it
// would alias.
fn addressed(given: TexCoords, frames: Frames, options: u32) -> TexCoords {
  var coords = given;
  if (ANY_FLAGS & FLIPPED) != 0u {
    coords.u = select(coords.u, 1.0 - coords.u, (options & FLIP_X) != 0u);
    coords.v = select(coords.v, 1.0 - coords.v, (options & FLIP_Y) != 0u);
  }
  if (ANY_FLAGS & NEAREST_FILTER) != 0u && (options & NEAREST) != 0u && mip_level(frames, coords) < 1.0 {
    let size = frame_size(frames);
    let u = clamp(floor(coords.u * size.x), vec4f(), size.xxxx - 1.0);
    let v = clamp(floor(coords.v * size.y), vec4f(), size.yyyy - 1.0);
    coords = TexCoords((u + 0.5) / size.x, (v + 0.5) / size.y, vec2f(), vec2f());
  }
  return coords;
}

// The two mip levels that trilinear filtering mixes. Each has a rectangle of its own, so that nothing bleeds between
// images of any sizes.
struct MipLevels {
  frames: Frames,
  level: f32,
  // Of the first frame.
  finer: AtlasRect,
  coarser: AtlasRect,
}

fn mip_levels(frames: Frames, level: f32) -> MipLevels {
  return MipLevels(frames, level, atlas_rects[frames.rects.x + u32(level)], atlas_rects[frames.rects.x + u32(ceil(level))]);
}

// A column for each pixel.
fn sample_rect(rect: AtlasRect, u: vec4f, v: vec4f) -> mat4x4f {
  let x = clamp(u - 0.5, -rect.half_extent.xxxx, rect.half_extent.xxxx) * rect.scale.x + rect.center.x;
  let y = clamp(v - 0.5, -rect.half_extent.yyyy, rect.half_extent.yyyy) * rect.scale.y + rect.center.y;
  return mat4x4f(
    textureSampleLevel(atlas, atlas_sampler, vec2f(x[0], y[0]), rect.page, 0.0),
    textureSampleLevel(atlas, atlas_sampler, vec2f(x[1], y[1]), rect.page, 0.0),
    textureSampleLevel(atlas, atlas_sampler, vec2f(x[2], y[2]), rect.page, 0.0),
    textureSampleLevel(atlas, atlas_sampler, vec2f(x[3], y[3]), rect.page, 0.0),
  );
}

fn sample_first_frame(levels: MipLevels, u: vec4f, v: vec4f) -> mat4x4f {
  var texels = sample_rect(levels.finer, u, v);
  if fract(levels.level) > 0.0 {
    var coarser = levels.coarser;
    // Where it serves only one quad, loading it late saves registers.
    if (ALL_FLAGS & SPLATTED) == 0u {
      coarser = atlas_rects[levels.frames.rects.x + u32(levels.level) + 1u];
    }
    texels += (sample_rect(coarser, u, v) - texels) * fract(levels.level);
  }
  return texels;
}

// Premultiplied.
fn sample_frames(levels: MipLevels, u: vec4f, v: vec4f) -> Colors {
  var texels = sample_first_frame(levels, u, v);
  if (ANY_FLAGS & CROSS_FADED) != 0u && levels.frames.blend > 0.0 {
    let second = mip_levels(Frames(levels.frames.rects.yy, 0.0), levels.level);
    texels += (sample_first_frame(second, u, v) - texels) * levels.frames.blend;
  }
  let channels = transpose(texels);
  return Colors(channels[0], channels[1], channels[2], channels[3]);
}
