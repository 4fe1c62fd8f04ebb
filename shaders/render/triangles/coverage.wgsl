// Which samples a triangle's record covers, and at what depths.
#import "render/depth.wgsl"
#import "render/raster/tile_loop.wgsl"
#import "render/triangles/record.wgsl"
#extern visit_triangle shade_visited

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

// The mean of the samples that it covers, which unlike the pixel's centre is always inside it.
fn centroid_in(triangle: Triangle, pixel: vec2u) -> vec2f {
  let positions = sample_positions(pixel, view.samples);
  let covered = vec4f(covers(triangle, positions));
  return select(vec2f(pixel) + 0.5, covered * positions / dot(covered, vec4f(1.0)), any(covered > vec4f()));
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

// For tile_loop.wgsl. `visit_triangle` is cheap, and returns a bit for each pixel of the quad that it leaves to
// `shade_visited`. Each invocation runs ahead to its next such pixel, so that a subgroup's all shade together.
fn blend_batch(lane: u32) {
  var next_word = 0u;
  var records = 0u;
  var pixels = 0u;
  var triangle = Triangle();
  loop {
    while pixels == 0u {
      while records == 0u && next_word < BATCH_WORDS {
        records = records_to_visit(lane, next_word, false);
        next_word++;
      }
      if records == 0u {
        break;
      }
      triangle = load_triangle(staged_record((next_word - 1u) * 32u + firstTrailingBit(records)));
      records &= records - 1u;
      pixels = visit_triangle(triangle);
    }
    if pixels == 0u {
      return;
    }
    shade_visited(triangle, firstTrailingBit(pixels));
    pixels &= pixels - 1u;
  }
}
