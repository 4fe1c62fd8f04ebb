// The pixels of a layer that is being blurred, and the widest blur in each tile of them.
#import "shared/lens.wgsl"
#import "render/depth.wgsl"
#import "render/geometry/lens.wgsl"
#import "render/linear_depth.wgsl"

struct BlurPixel {
  color: vec4f,
  depth: f32,
  // Its motion in pixels, as half floats. After motion blur, the bits of how much of it is at that depth.
  word: u32,
}

fn blur_radius(depth: f32) -> f32 {
  let radius = circle_at_distance(linear_depth(depth));
  return select(0.0, radius, radius >= MIN_BLUR);
}

// The tiles whose blur may reach a tile: the first, and how many across and down.
fn tiles_around(tile: vec2u) -> vec4u {
  let radius = vec2u(u32(max_blur_radius()) / BLUR_TILE_SIZE + 1u);
  let first = tile - min(tile, radius);
  return vec4u(first, min(tile + radius + 1u, (view.size - 1u) / BLUR_TILE_SIZE + 1u) - first);
}

// It sorts by length.
fn pack_motion_key(motion: vec2f) -> u32 {
  let pixels = length(motion);
  return (u32(ceil(pixels * 8.0)) << 16u) | pack4x8snorm(vec4f(motion / max(pixels, 1e-6), 0.0, 0.0));
}

fn unpack_motion_key(key: u32) -> vec2f {
  return normalize_or(vec3f(unpack4x8snorm(key).xy, 0.0), vec3f()).xy * (f32(key >> 16u) / 8.0);
}

// A tile's texel: the bits of the largest radius; the key of the longest motion; and whether it shows anything.
var<workgroup> tile_maxima: array<atomic<u32>, 3>;

// Every invocation must call it.
fn workgroup_maxima(lane: u32, values: vec3u) -> vec3u {
  workgroupBarrier();
  if lane < 3u {
    atomicStore(&tile_maxima[lane], 0u);
  }
  workgroupBarrier();
  for (var i = 0; i < 3; i++) {
    if values[i] > atomicLoad(&tile_maxima[i]) {
      atomicMax(&tile_maxima[i], values[i]);
    }
  }
  workgroupBarrier();
  return vec3u(atomicLoad(&tile_maxima[0]), atomicLoad(&tile_maxima[1]), atomicLoad(&tile_maxima[2]));
}
