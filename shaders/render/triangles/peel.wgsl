// Finds the two topmost draws of transparent triangles at each pixel's centre. See shading/split.wgsl.
#import "render/shading/ranks.wgsl"
#import "render/triangles/coverage.wgsl"

@binding(auto) var surface_target: texture_storage_2d<rgba32float, write>;
@binding(auto) var second_surface_target: texture_storage_2d<rgba32float, write>;

// A surface at each of an invocation's four pixels. `ranks` are 0 where there is none.
struct PeeledLayer {
  depths: vec4f,
  rank: vec4u,
  ranks: vec4u,
}

var<private> centers: mat2x4f;
var<private> topmost: PeeledLayer;
var<private> second: PeeledLayer;

fn lets_light_through() -> bool {
  return true;
}

// A higher `order` has higher packed ranks. Later draws are visited first, and so win ties.
fn is_over(a: PeeledLayer, b: PeeledLayer) -> vec4<bool> {
  return (a.ranks > b.ranks) | ((a.ranks == b.ranks) & (a.depths < b.depths));
}

fn select_layer(a: PeeledLayer, b: PeeledLayer, takes_b: vec4<bool>) -> PeeledLayer {
  return PeeledLayer(select(a.depths, b.depths, takes_b), select(a.rank, b.rank, takes_b), select(a.ranks, b.ranks, takes_b));
}

fn visit_triangle(triangle: Triangle) -> u32 {
  let record = triangle.record;
  let is_covered = covers(triangle, centers);
  let own = PeeledLayer(triangle_depths(record, centers), vec4u(rank_of(flags_of(record))), vec4u(record.shading.y));
  let is_topmost = is_covered & is_over(own, topmost);
  let displaced = select_layer(own, topmost, is_topmost);
  second = select_layer(second, displaced, is_covered & (own.rank != topmost.rank) & is_over(displaced, second));
  topmost = select_layer(topmost, own, is_topmost);
  return 0u;
}

fn shade_visited(triangle: Triangle, index: u32) {}

fn texel_of(layer: PeeledLayer, index: u32) -> vec4f {
  let depth = layer.depths[index] * view.depth_sign;
  return select(vec4f(), surface_texel(depth, depth, layer.rank[index], layer.ranks[index]), layer.ranks[index] != 0u);
}

@compute @workgroup_size(TILE_BATCH)
fn main(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_index) lane: u32) {
  let corner = id.xy * TILE_SIZE + 2u * quad_position(lane);
  centers = quad_centers(corner);
  blend_tile(id.xy, lane);
  for (var i = 0u; i < 4u; i++) {
    let pixel = pixel_in_quad(corner, i);
    if all(pixel < view.size) {
      textureStore(surface_target, pixel, texel_of(topmost, i));
    }
    // A view with one such draw binds a placeholder.
    if all(pixel < textureDimensions(second_surface_target)) {
      textureStore(second_surface_target, pixel, texel_of(second, i));
    }
  }
}
