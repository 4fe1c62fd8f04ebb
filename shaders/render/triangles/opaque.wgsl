// The compute rasteriser for opaque triangles. It keeps a visibility buffer in registers, with four MSAA samples to a
// pixel, and then shades each triangle once for each pixel in which it shows.
#import "render/raster/opaque_layer.wgsl"
#import "render/triangles/interpolate.wgsl"

// A pixel's samples. The address is 0 where no triangle covers one.
struct Samples {
  depths: vec4f,
  addresses: vec4u,
}

var<private> corner: vec2u;
var<private> quad: array<Samples, 4>;

fn lets_light_through() -> bool {
  return true;
}

fn passes_alpha_test(triangle: Triangle, position: vec2f) -> vec4<bool> {
  let face = face_at(triangle, position);
  let mask = alpha_tested_samples(face, shade_face(face).a);
  return (vec4u(mask) & select(SAMPLE_BITS, vec4u(1u), view.samples == 1u)) != vec4u();
}

fn blend_record(record: Record) {
  let triangle = load_triangle(record);
  let is_alpha_tested = has(triangle_flags(record), TEXTURED | MATERIAL | SHEET);
  for (var i = 0u; i < 4u; i++) {
    let old = quad[0];
    let positions = sample_positions(pixel_in_quad(corner, i), view.samples);
    let depths = triangle_depths(record, positions);
    let is_covered = covers(triangle, positions);
    var passes = is_covered & passes_depth_test(depths, old.depths, old.addresses);
    if is_alpha_tested && any(passes) {
      passes &= passes_alpha_test(triangle, centroid_of(positions, is_covered));
    }
    quad = array(quad[1], quad[2], quad[3], Samples(select(old.depths, depths, passes), select(old.addresses, vec4u(record.address), passes)));
  }
}

fn shade_pixel(pixel: vec2u, samples: Samples) {
  let positions = sample_positions(pixel, view.samples);
  var color = vec3f();
  var left = samples.addresses;
  while any(left != vec4u()) {
    let address = max(max(left.x, left.y), max(left.z, left.w));
    let is_own = left == vec4u(address);
    let triangle = load_triangle(load_record(address));
    color += shade_face(face_at(triangle, centroid_of(positions, covers(triangle, positions)))).rgb * dot(vec4f(is_own), vec4f(0.25));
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
    quad = array(quad[1], quad[2], quad[3], Samples(scene_sample_depths(pixel_in_quad(corner, i)), vec4u()));
  }
  blend_tile(id.xy, lane);
  for (var i = 0u; i < 4u; i++) {
    if all(pixel_in_quad(corner, i) < view.size) {
      shade_pixel(pixel_in_quad(corner, i), quad[0]);
    }
    quad = array(quad[1], quad[2], quad[3], quad[0]);
  }
}
