// The compute rasteriser for transparent triangles. It blends them front to back, with a transmittance for each MSAA
// sample, so that no seam shows where two meet.
#import "render/depth_edges.wgsl"
#import "render/raster/layer.wgsl"
#import "render/shading/split.wgsl"
#import "render/triangles/interpolate.wgsl"

struct BlendedPixel {
  color: vec3f,
  transmittances: vec4f,
  // For blur: the record that has given it most, and how much.
  strongest: u32,
  strength: f32,
}

var<private> corner: vec2u;
var<private> quad: array<BlendedPixel, 4>;

fn lets_light_through() -> bool {
  let most = max(max(quad[0].transmittances, quad[1].transmittances), max(quad[2].transmittances, quad[3].transmittances));
  return any(most > vec4f(view.min_transmittance));
}

fn is_own_side(pixel: vec2u, record: Record) -> bool {
  return layer_params.side == ALL_SIDES || side_of_draw(pixel, rank_of(flags_of(record))) == layer_params.side;
}

fn covers_any(triangle: Triangle, index: u32) -> u32 {
  return u32(any(covers(triangle, sample_positions(pixel_in_quad(corner, index), view.samples)))) << index;
}

fn visit_triangle(triangle: Triangle) -> u32 {
  return covers_any(triangle, 0u) | covers_any(triangle, 1u) | covers_any(triangle, 2u) | covers_any(triangle, 3u);
}

fn blended_under(old: BlendedPixel, color: vec4f, visible: vec4f, address: u32) -> BlendedPixel {
  let weight = 0.25 * dot(visible, old.transmittances);
  let strength = weight * (sum_of(color.rgb) + color.a);
  return BlendedPixel(
    old.color + color.rgb * weight, old.transmittances * (1.0 - color.a * visible), select(old.strongest, address, strength > old.strength),
    max(strength, old.strength),
  );
}

fn shade_visited(triangle: Triangle, index: u32) {
  let pixel = pixel_in_quad(corner, index);
  let positions = sample_positions(pixel, view.samples);
  let visible = vec4f(covers(triangle, positions) & (triangle_depths(triangle.record, positions) <= scene_sample_depths(pixel)));
  if all(visible == vec4f()) || any(pixel >= view.size) || !is_own_side(pixel, triangle.record) {
    return;
  }
  let color = shade_face(face_at(triangle, centroid_in(triangle, pixel)));
  // Indexing the array would move it out of registers.
  switch index {
    case 0u: { quad[0] = blended_under(quad[0], color, visible, triangle.record.address); }
    case 1u: { quad[1] = blended_under(quad[1], color, visible, triangle.record.address); }
    case 2u: { quad[2] = blended_under(quad[2], color, visible, triangle.record.address); }
    default: { quad[3] = blended_under(quad[3], color, visible, triangle.record.address); }
  }
}

fn store_blended(pixel: vec2u, blended: BlendedPixel) {
  let edge = depth_edge_at(pixel);
  store_samples(pixel, blended.color, group_means(blended.transmittances, edge), edge);
  if layer_params.has_motion != 0u {
    textureStore(layer_motion, pixel, triangle_motion(blended.strongest, pixel));
  }
}

@compute @workgroup_size(TILE_BATCH)
fn main(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_index) lane: u32) {
  corner = id.xy * TILE_SIZE + 2u * quad_position(lane);
  let empty = BlendedPixel(vec3f(), vec4f(1.0), 0u, 0.0);
  quad = array(empty, empty, empty, empty);
  blend_tile(id.xy, lane);
  for (var i = 0u; i < 4u; i++) {
    if all(pixel_in_quad(corner, i) < view.size) {
      store_blended(pixel_in_quad(corner, i), quad[0]);
    }
    quad = array(quad[1], quad[2], quad[3], quad[0]);
  }
}
