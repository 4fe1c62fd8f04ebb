// Fills the cells of cells.wgsl, an invocation for each.
#import "render/lens/cells.wgsl"
#import "render/lens/load.wgsl"

@binding(auto) var blur_cells_target: texture_storage_2d<rgba32uint, write>;

struct GroupSums {
  color: vec4f,
  // The position in the cell, the depth from the cell's nearest, and the coverage.
  rest: vec4f,
  area: f32,
}

fn added(sums: GroupSums, color: vec4f, rest: vec4f, weight: f32) -> GroupSums {
  return GroupSums(sums.color + color * weight, sums.rest + rest * weight, sums.area + weight);
}

fn packed_mean(sums: GroupSums, nearest: f32, size: u32) -> vec4u {
  let area = max(sums.area, 1.0);
  let rest = sums.rest / area;
  return pack_cell_group(CellGroup(BlurPixel(sums.color / area, nearest + rest.z, bitcast<u32>(rest.w)), rest.xy, area), size);
}

@compute @workgroup_size(32, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let atlas = textureDimensions(blur_cells_target);
  var size = 2u;
  while size < BLUR_TILE_SIZE && id.y >= first_cell_row(2u * size, atlas.y) {
    size *= 2u;
  }
  let corner = vec2u(id.x, id.y - first_cell_row(size, atlas.y)) * size;
  if any(corner >= atlas) {
    return;
  }
  var range = vec2f(LARGE_FLOAT, -LARGE_FLOAT);
  for (var i = 0u; i < size * size; i++) {
    let depth = load_blur_pixel(vec2i(corner + vec2u(i % size, i / size))).depth;
    range = vec2f(min(range.x, depth), max(range.y, depth));
  }
  let is_one_surface = linear_depth(range.y) <= linear_depth(range.x) * (1.0 + EDGE_THRESHOLD);
  let limit = select(0.5 * (range.x + range.y), range.y, is_one_surface);
  var near = GroupSums();
  var far = GroupSums();
  for (var i = 0u; i < size * size; i++) {
    let offset = vec2u(i % size, i / size);
    let pixel = load_blur_pixel(vec2i(corner + offset));
    let rest = vec4f(vec2f(offset), pixel.depth - range.x, bitcast<f32>(pixel.word));
    near = added(near, pixel.color, rest, f32(pixel.depth <= limit));
    far = added(far, pixel.color, rest, f32(pixel.depth > limit));
  }
  textureStore(blur_cells_target, vec2u(2u * id.x, id.y), packed_mean(near, range.x, size));
  textureStore(blur_cells_target, vec2u(2u * id.x + 1u, id.y), packed_mean(far, range.x, size));
}
