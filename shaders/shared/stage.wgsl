const MAX_SOLIDS = 64u;

const PLANE = 0u;
const BOX = 1u;
const SPHERE = 2u;
const MESH = 3u;

const FILMIC = 0u;
const CLAMP = 1u;
const RAW = 2u;

struct Solid {
  center: vec3f,
  shape: u32,
  // A plane's normal, a box's half extents, a sphere's radius, or a mesh's scale.
  extent: vec3f,
  // Of the part of a mesh that is being drawn.
  first_vertex: u32,
  rotation: vec3f,
  index: u32,
  color: vec3f,
  has_raw_colors: u32,
}

struct Backdrop {
  clip_from_world: mat4x4f,
  // The ray through a point (x, y) of clip space starts at origin * (x, y, 1) and runs along direction * (x, y, 1).
  origin: mat3x4f,
  direction: mat3x4f,
  solid_count: u32,
  size: vec2f,
  has_light: u32,
  light_direction: vec3f,
  light_color: vec3f,
  ambient: vec3f,
  // The colour and the density. See lib/fog.wgsl.
  fog: vec4f,
  fog_type: u32,
  fog_start: f32,
  // What the lights' positions are relative to.
  light_origin: vec3f,
  has_meshes: u32,
  // From the plane of an orthographic camera's eye to where its rays start.
  near: f32,
  // Some mesh has colours or textures.
  has_albedo: u32,
  solids: array<Solid, MAX_SOLIDS>,
}

// Blend weights of the trail history and of the current frame.
struct TrailWeights {
  history: f32,
  light: f32,
  // The inputs to those weights, to recompute them for pixels where particles occlude the trails.
  ticks: f32,
  fade: f32,
  // Maps a pixel to its position in the history, which differs after a resize.
  scale: f32,
  offset: vec2f,
}

struct BloomLevel {
  // The weight of the coarser mip levels in this level's bloom.
  spread: f32,
  // For the downsample into this level, before exposure. 0 passes all light.
  threshold: f32,
}

struct ToneMapParams {
  background: vec3f,
  has_backdrop: u32,
  exposure: f32,
  bloom: f32,
  tonemap: u32,
  target_is_srgb: u32,
  transparent: u32,
  straight_alpha: u32,
  is_sprite: u32,
  is_linear: u32,
  frame_weight: f32,
  has_underlay: u32,
  is_underlay: u32,
}
