// What scatter's kernels share with C++.

const POINTS_PER_WORKGROUP = 8192u;
const COLORMAP_SIZE = 256u;
const PROFILE_SLICES = 256u;

// Counts under 256 have a bin each, and each of the 24 octaves above has 256.
const HISTOGRAM_BINS = 6400u;

// How a pixel's count becomes a number from 0 to 1. With DENSITY_NONE it is ignored.
const DENSITY_NONE = 0u;
const DENSITY_LINEAR = 1u;
const DENSITY_LOG = 2u;
const DENSITY_EQUALIZE = 3u;

struct ScatterChunk {
  count: u32,
  dimensions: u32,
}

struct ScatterView {
  // The camera's target, as a sum of two floats, since a close view needs more digits than one has.
  center: vec3f,
  center_remainder: vec3f,
  // These take an offset from the target to pixels, as they are at the target's depth.
  right: vec3f,
  down: vec3f,
  forward: vec3f,
  // Of the eye from the target, in those pixels. It is 0 for an orthographic camera.
  inverse_distance: f32,
  size: vec2u,
  // What is averaged in a pixel: nothing, one value for the colour map, or three colour channels.
  channels: u32,
  color_plane: u32,
  value_min: f32,
  value_scale: f32,
  density: u32,
  // If not 0, the nearest points hide the others.
  is_surface: u32,
  point_size: u32,
  eye_dome: f32,
  // sRGB, with straight alpha.
  background: vec4f,
}

struct ScatterHistogram {
  max_count: u32,
  // The pixels with each count; and after equalize.wgsl, those with that count or less.
  bins: array<u32, HISTOGRAM_BINS>,
}
