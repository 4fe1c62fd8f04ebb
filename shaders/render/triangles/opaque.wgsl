// The compute rasteriser for opaque triangles. It keeps a visibility buffer in registers, with four MSAA samples to a
// pixel, and then shades each triangle once for each pixel in which it shows.
#import "render/raster/opaque_layer.wgsl"
#import "render/triangles/interpolate.wgsl"

// A pixel's samples. The address is 0 where no triangle covers one.
struct VisibilitySamples {
  depths: vec4f,
  addresses: vec4u,
}

var<private> corner: vec2u;
var<private> quad: array<VisibilitySamples, 4>;

fn lets_light_through() -> bool {
  return true;
}

fn passing_samples(old: VisibilitySamples, triangle: Triangle, index: u32) -> vec4<bool> {
  let positions = sample_positions(pixel_in_quad(corner, index), view.samples);
  return covers(triangle, positions) & passes_depth_test(triangle_depths(triangle.record, positions), old.depths, old.addresses);
}

fn written(old: VisibilitySamples, triangle: Triangle, index: u32, passes: vec4<bool>) -> VisibilitySamples {
  let depths = triangle_depths(triangle.record, sample_positions(pixel_in_quad(corner, index), view.samples));
  return VisibilitySamples(select(old.depths, depths, passes), select(old.addresses, vec4u(triangle.record.address), passes));
}

// One that may have holes must be shaded first.
fn visit_triangle(triangle: Triangle) -> u32 {
  let passes = array(
    passing_samples(quad[0], triangle, 0u), passing_samples(quad[1], triangle, 1u), passing_samples(quad[2], triangle, 2u),
    passing_samples(quad[3], triangle, 3u),
  );
  if has(triangle_flags(triangle.record), TEXTURED | MATERIAL | VERTEX_COLORS) {
    return dot(vec4u(vec4(any(passes[0]), any(passes[1]), any(passes[2]), any(passes[3]))), SAMPLE_BITS);
  }
  quad = array(
    written(quad[0], triangle, 0u, passes[0]), written(quad[1], triangle, 1u, passes[1]), written(quad[2], triangle, 2u, passes[2]),
    written(quad[3], triangle, 3u, passes[3]),
  );
  return 0u;
}

fn shade_visited(triangle: Triangle, index: u32) {
  let face = face_at(triangle, centroid_in(triangle, pixel_in_quad(corner, index)));
  let mask = vec4u(alpha_tested_samples(face, shade_face(face).a)) & select(SAMPLE_BITS, vec4u(1u), view.samples == 1u);
  // All four, since an index would move the array out of registers.
  for (var i = 0u; i < 4u; i++) {
    let passes = passing_samples(quad[0], triangle, index) & (mask != vec4u()) & vec4(i == index);
    quad = array(quad[1], quad[2], quad[3], written(quad[0], triangle, index, passes));
  }
}

fn shade_pixel(pixel: vec2u, samples: VisibilitySamples) {
  var color = vec3f();
  var left = samples.addresses;
  while any(left != vec4u()) {
    let address = max(max(left.x, left.y), max(left.z, left.w));
    let is_own = left == vec4u(address);
    let triangle = load_triangle(load_record(address));
    color += shade_face(face_at(triangle, centroid_in(triangle, pixel))).rgb * dot(vec4f(is_own), vec4f(0.25));
    left = select(left, vec4u(), is_own);
  }
  store_opaque_pixel(pixel, color, vec4f(samples.addresses != vec4u()), samples.depths);
  if view.is_blurred != 0u {
    let nearest = nearest_address(samples.depths, samples.addresses);
    store_opaque_motion(pixel, nearest, triangle_motion(nearest, pixel));
  }
}

@compute @workgroup_size(TILE_BATCH)
fn main(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_index) lane: u32) {
  corner = id.xy * TILE_SIZE + 2u * quad_position(lane);
  for (var i = 0u; i < 4u; i++) {
    quad = array(quad[1], quad[2], quad[3], VisibilitySamples(scene_sample_depths(pixel_in_quad(corner, i)), vec4u()));
  }
  blend_tile(id.xy, lane);
  for (var i = 0u; i < 4u; i++) {
    if all(pixel_in_quad(corner, i) < view.size) {
      shade_pixel(pixel_in_quad(corner, i), quad[0]);
    }
    quad = array(quad[1], quad[2], quad[3], quad[0]);
  }
}
