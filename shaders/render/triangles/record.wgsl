// The record of a triangle of a mesh or a sheet, in vec4s:
//
//   head       origin in pixels; depth there; its gradient in x
//              its gradient in y; its draw's packed ranks; header; half extents of its bounding box
//   edges      for each: its inward normal, and a point on it, in pixels
//   vertices   for each: texture coordinates; linear depth; octahedral normal
//   material   its FaceMaterial, and the addresses of its material's inputs
//   colours    colour and glow as half floats, and the occlusion; with VERTEX_COLORS, at each vertex
//   BLURRED    its vertices' velocities, as half floats
//   varyings
//
// An edge's normal is scaled so that its function is proportional to the perspective-correct weight of the opposite
// vertex. That needs no clipping (Olano and Greer, "Triangle Scan Conversion using 2D Homogeneous Coordinates", 1997).
#import "lib/msaa.wgsl"
#import "render/shading/flags.wgsl"
#import "render/shading/record.wgsl"

const EDGES_SLOT = HEAD_VECTORS;
const VERTICES_SLOT = EDGES_SLOT + 3u;
const MATERIAL_SLOT = VERTICES_SLOT + 3u;
const COLORS_SLOT = MATERIAL_SLOT + 3u;

fn velocities_slot(flags: u32) -> u32 {
  return TRIANGLE_VECTORS + select(0u, VERTEX_COLOR_VECTORS, has(flags, VERTEX_COLORS));
}

fn varyings_slot(flags: u32) -> u32 {
  return velocities_slot(flags) + select(0u, VELOCITY_VECTORS, view.is_blurred != 0u);
}

// Cigolle and others, "A Survey of Efficient Representations for Independent Unit Vectors", 2014.
fn octahedral_fold(v: vec2f, is_below: bool) -> vec2f {
  return select(v, (1.0 - abs(v.yx)) * select(vec2f(-1.0), vec2f(1.0), v >= vec2f()), is_below);
}

fn pack_normal(normal: vec3f) -> u32 {
  return pack2x16snorm(octahedral_fold(normal.xy / max(sum_of(abs(normal)), 1e-30), normal.z < 0.0));
}

fn unpack_normal(word: u32) -> vec3f {
  let v = unpack2x16snorm(word);
  let z = 1.0 - abs(v.x) - abs(v.y);
  return normalize(vec3f(octahedral_fold(v, z < 0.0), z));
}

// The three edge functions. A neighbour's is exactly the negative on the edge that they share.
fn edge_values(edges: mat3x4f, position: vec2f) -> vec3f {
  let e = transpose(edges);
  return fma(e[0], position.x - e[2], e[1] * (position.y - e[3]));
}

// With the top-left rule.
fn is_inside_edge(edge: vec4f, positions: mat2x4f) -> vec4<bool> {
  let values = fma(edge.xxxx, positions[0] - edge.z, edge.y * (positions[1] - edge.w));
  return (values > vec4f()) | ((values == vec4f()) & vec4(edge.x > 0.0 || (edge.x == 0.0 && edge.y > 0.0)));
}

fn is_inside(edges: mat3x4f, positions: mat2x4f) -> vec4<bool> {
  return is_inside_edge(edges[0], positions) & is_inside_edge(edges[1], positions) & is_inside_edge(edges[2], positions);
}
