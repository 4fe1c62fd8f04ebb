struct View {
  // Camera-relative rendering: what drawing calls world space has its origin here.
  origin: vec3f,
  layers: u32,
  clip_from_world: mat4x4f,
  // Only particles with dot(position, forward) from the first up to the second are drawn.
  depth_range: vec2f,
  size: vec2u,
  // Pixels that one world unit covers where clip w is 1.
  pixels_per_unit: f32,
  // Physical pixels per logical pixel, and the width of a point in whole physical pixels.
  pixel_ratio: f32,
  point_width: u32,
  drawn_share: f32,
  // Front-to-back blending stops below this transmittance.
  min_transmittance: f32,
  // One over the white point, but at least 1.
  inverse_white: f32,
  // Whether `scene_depth` is bound, and whether it has all the channels that render/depth.wgsl describes.
  has_depth: u32,
  has_depth_edges: u32,
  // 1, or -1 where depth is reversed.
  depth_sign: f32,
  samples: u32,
  // The camera's axes in world space, and its homogeneous position: with w = 0, the direction to an orthographic
  // camera.
  right: vec3f,
  up: vec3f,
  forward: vec3f,
  eye: vec4f,
  // Linearises a depth-buffer value d: (x d + y) / (z d + w).
  distance_from_depth: vec4f,
  light_direction: vec3f,
  light_color: vec3f,
  ambient: vec3f,
  // Whether `light_table` has any lights or shadows.
  has_local_light: u32,
  // The colour and the density. See lib/fog.wgsl.
  fog: vec4f,
  fog_type: u32,
  fog_start: f32,
  // Times (x, y, 1) in pixels: in perspective, the ray to a linear depth of 1; otherwise the ray's origin.
  ray_from_pixel: mat3x4f,
  // Whether its pipelines have depth of field and motion blur.
  is_blurred: u32,
  // The distance that is sharp, and the radius of the circle of confusion at infinity, in pixels.
  focus: f32,
  defocus: f32,
  // In seconds; and the camera as it was that long ago.
  shutter: f32,
  earlier_clip_from_world: mat4x4f,
}

struct DepthMergeParams {
  distance_from_depth: vec4f,
  depth_sign: f32,
  has_host_depth: u32,
  has_particles: u32,
  // Of the viewport, in the host's depth.
  corner: vec2u,
}

// What differs between the draws of a view.
struct DrawParams {
  // Its first row in `block_ranges`.
  first_block: u32,
  // Its position among the view's draws, by `order` and then as written; and the range of those with its `order`.
  rank: u32,
  first_rank: u32,
  end_rank: u32,
  // A sort key has the index of its `order` in the top `order_bits` bits.
  order_key: u32,
  order_bits: u32,
  // Its first row in `atlas_rects`.
  first_rect: u32,
  // The most particles that one of its blocks can have; 0 for a member of a shared pool that this dispatch leaves out.
  block_slots: u32,
  // The stride of its records.
  record_vectors: u32,
  // Its material's first row in `atlas_rects`, and the address of its constants in the heap.
  first_material_rect: u32,
  first_constant: u32,
  // The first of its instances' rows in `light_clusters`.
  first_cluster_row: u32,
}

struct CullParams {
  segments: u32,
  // Particles that are out of view can still cast shadows and light into it.
  keeps_unseen: u32,
}

// Where a view lies in the target of a render pass.
struct ViewportCorner {
  pixel: vec2f,
}

// Sort keys. Ribbons are sorted by the last three, in that order.
const BY_DEPTH = 0u;
const BY_AGE = 1u;
const BY_INSTANCE = 2u;
const BY_STRAND = 3u;
// The key of an item that is not drawn, which sorts last.
const CULLED_KEY = 0xffffffffu;

struct SortKeyParams {
  by: u32,
  // The first sort of a draw: the items are in storage order, and have not been counted.
  is_first: u32,
}
