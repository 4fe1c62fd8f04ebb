// The compute rasteriser for transparent triangles. It blends them front to back, with a transmittance for each MSAA
// sample, so that no seam shows where two meet.
#import "render/depth_edges.wgsl"
#import "render/raster/layer.wgsl"
#import "render/shading/split.wgsl"
#import "render/triangles/interpolate.wgsl"

struct Pixel {
  color: vec3f,
  transmittances: vec4f,
  // For blur: the record that has given it most, and how much.
  strongest: u32,
  strength: f32,
}

var<private> corner: vec2u;
var<private> quad: array<Pixel, 4>;

fn lets_light_through() -> bool {
  let most = max(max(quad[0].transmittances, quad[1].transmittances), max(quad[2].transmittances, quad[3].transmittances));
  return any(most > vec4f(view.min_transmittance));
}

fn is_own_side(pixel: vec2u, record: Record) -> bool {
  return layer_params.side == ALL_SIDES || side_of_draw(pixel, rank_of(flags_of(record))) == layer_params.side;
}

fn blended_pixel(old: Pixel, triangle: Triangle, pixel: vec2u) -> Pixel {
  let positions = sample_positions(pixel, view.samples);
  let is_covered = covers(triangle, positions);
  if !any(is_covered) || any(pixel >= view.size) {
    return old;
  }
  let is_visible = is_covered & (triangle_depths(triangle.record, positions) <= scene_sample_depths(pixel));
  if !any(is_visible) || !is_own_side(pixel, triangle.record) {
    return old;
  }
  let color = shade_face(face_at(triangle, centroid_of(positions, is_covered)));
  let weight = 0.25 * dot(vec4f(is_visible), old.transmittances);
  let strength = weight * (sum_of(color.rgb) + color.a);
  return Pixel(
    old.color + color.rgb * weight, old.transmittances * (1.0 - color.a * vec4f(is_visible)),
    select(old.strongest, triangle.record.address, strength > old.strength), max(strength, old.strength),
  );
}

fn blend_record(record: Record) {
  let triangle = load_triangle(record);
  for (var i = 0u; i < 4u; i++) {
    quad = array(quad[1], quad[2], quad[3], blended_pixel(quad[0], triangle, pixel_in_quad(corner, i)));
  }
}

fn store_blended(pixel: vec2u, blended: Pixel) {
  let edge = depth_edge_at(pixel);
  store_samples(pixel, blended.color, group_means(blended.transmittances, edge), edge);
  if layer_params.has_motion != 0u {
    textureStore(layer_motion, pixel, triangle_motion(blended.strongest, pixel));
  }
}

@compute @workgroup_size(TILE_BATCH)
fn main(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_index) lane: u32) {
  corner = id.xy * TILE_SIZE + 2u * quad_position(lane);
  let empty = Pixel(vec3f(), vec4f(1.0), 0u, 0.0);
  quad = array(empty, empty, empty, empty);
  blend_tile(id.xy, lane);
  for (var i = 0u; i < 4u; i++) {
    if all(pixel_in_quad(corner, i) < view.size) {
      store_blended(pixel_in_quad(corner, i), quad[0]);
    }
    quad = array(quad[1], quad[2], quad[3], quad[0]);
  }
}
