// A view's point and spot lights, and its shadows. See render/lights.wgsl.

// The host's lights, and then those that stand for the light that particles emit. A record names one in a byte.
const MAX_LOCAL_LIGHTS = 255u;
const MAX_EMITTED_LIGHTS = 127u;

struct LocalLight {
  position: vec3f,
  inverse_range_squared: f32,
  color: vec3f,
  // Of a source that has a size, which softens it close by.
  radius_squared: f32,
  // A spot light's falloff is saturate(dot(direction of travel, cone_axis) + cone_offset)².
  cone_axis: vec3f,
  cone_offset: f32,
}

struct LightTableHeader {
  // From a position to the coordinates of `shadow_volume`, whose z runs along the directional light.
  shadow_from_world: mat3x4f,
  // The width of one of its cells; 0 if there are no shadows.
  shadow_cell_size: f32,
  count: u32,
  first_emitted: u32,
}

struct LightTable {
  header: LightTableHeader,
  lights: array<LocalLight, MAX_LOCAL_LIGHTS>,
}

// Optical depth is summed in fixed point, in a grid with this many mip levels.
const SHADOW_LEVELS = 5u;
const OPTICAL_DEPTH_SCALE = 65536.0f;

// A row of `light_clusters` is one instance of one draw: maxima of keys, for its bounds and its brightest particle; and
// then the sums of up to 3 × 3 × 3 clusters.
const CLUSTER_WORDS = 8u;
const CLUSTER_ROW_WORDS = 224u;

struct LightingParams {
  // Cells along each side of the shadow volume.
  shadow_size: u32,
  // The mip level that a dispatch fills.
  level: u32,
  cluster_rows: u32,
  clusters_across: u32,
}
