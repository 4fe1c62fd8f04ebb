// Which samples a triangle's record covers, and at what depths.
#import "render/depth.wgsl"
#import "render/raster/tile_loop.wgsl"
#import "render/triangles/record.wgsl"

struct Triangle {
  record: Record,
  edges: mat3x4f,
}

fn load_triangle(record: Record) -> Triangle {
  let first = record.address + EDGES_SLOT;
  return Triangle(record, mat3x4f(bitcast<vec4f>(heap_vector(first)), bitcast<vec4f>(heap_vector(first + 1u)), bitcast<vec4f>(heap_vector(first + 2u))));
}

fn triangle_depths(record: Record, positions: mat2x4f) -> vec4f {
  let head = bitcast<vec4f>(record.placement);
  return head.z + head.w * (positions[0] - head.x) + bitcast<f32>(record.shading.x) * (positions[1] - head.y);
}

fn covers(triangle: Triangle, positions: mat2x4f) -> vec4<bool> {
  let depths = triangle_depths(triangle.record, positions);
  return is_inside(triangle.edges, positions) & (depths >= vec4f(near_plane_depth())) & (depths <= vec4f(far_plane_depth()));
}

// The mean of some samples, which is inside a triangle that covers them.
fn centroid_of(positions: mat2x4f, is_covered: vec4<bool>) -> vec2f {
  return vec4f(is_covered) * positions / dot(vec4f(is_covered), vec4f(1.0));
}

fn misses_box(record: Record, center: vec2f, half_size: vec2f) -> bool {
  let edges = load_triangle(record).edges;
  let e = transpose(edges);
  return any(edge_values(edges, center) + abs(e[0]) * half_size.x + abs(e[1]) * half_size.y < vec3f());
}

fn misses_tile(record: Record, tile: vec2u) -> bool {
  return misses_box(record, vec2f(tile * TILE_SIZE + TILE_SIZE / 2u), vec2f(0.5 * f32(TILE_SIZE)));
}

fn misses_block(record: Record, center: vec2f) -> bool {
  return misses_box(record, center, vec2f(8.0, 4.0));
}
