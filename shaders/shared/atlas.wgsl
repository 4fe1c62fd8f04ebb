// Rows of `atlas_rects` for each frame of a texture: its mip levels, and then those of its alpha moments.
const MAX_MIP_LEVELS = 16u;
const RECTS_PER_FRAME = 32u;

// One mip level of one frame.
struct AtlasRect {
  // In the atlas's texture coordinates.
  center: vec2f,
  scale: vec2f,
  // How far from its centre it can be sampled, in its own coordinates, without reaching another image.
  half_extent: vec2f,
  page: u32,
  last_level: u32,
  // In texels.
  size: vec2f,
}

// Two frames of a flipbook, as rows of `atlas_rects`, and the cross-fade from the first to the second.
struct Frames {
  rects: vec2u,
  blend: f32,
}

// What is done to a host's texels as the first mip level is made from them. Later levels have 0.
const PREMULTIPLY = 1u;
const TO_ALPHA_MOMENTS = 2u;

struct MipCopy {
  source_corner: vec2u,
  source_size: vec2u,
  size: vec2u,
  // On each side of the target: a texel of the opposite edge, where it wraps.
  border: vec2u,
  conversion: u32,
}
