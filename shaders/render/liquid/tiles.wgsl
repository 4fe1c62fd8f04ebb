// Finds a liquid's surface and thickness by the compute rasteriser, from the records of expand.wgsl here.
#import "shared/particles.wgsl"
#import "lib/math.wgsl"
#import "render/layer_motion.wgsl"
#import "render/liquid/sphere.wgsl"
#import "render/raster/visit_quads.wgsl"

@binding(auto) var surface_target: texture_storage_2d<rgba32float, write>;
@binding(auto) var thickness_target: texture_storage_2d<rgba16float, write>;

// An invocation's four pixels. The matrices have a column for each channel.
struct Quad {
  centers: mat2x4f,
  scene_distances: vec4f,
  surface: mat4x4f,
  thickness: mat4x4f,
  nearest: vec4u,
}

var<private> quad: Quad;

fn lets_light_through() -> bool {
  return true;
}

fn misses_tile(record: Record, tile: vec2u) -> bool {
  return false;
}

fn misses_block(record: Record, center: vec2f) -> bool {
  return false;
}

fn blend_record(record: Record) {
  let placement = bitcast<vec4f>(record.placement);
  let color = unpack_halves(record.shading.xy);
  let sphere = vec4f(placement.z, bitcast<f32>(record.shading.z), placement.w, color.a);
  let u = (quad.centers[0] - placement.x) / sphere.z;
  let v = (quad.centers[1] - placement.y) / sphere.z;
  let inside = saturate(1.0 - u * u - v * v);
  let weights = optical_depths(sphere, inside, quad.scene_distances);
  quad.thickness += mat4x4f(color.r * weights, color.g * weights, color.b * weights, weights);

  let distances = surface_distances(sphere, inside);
  let is_nearer = (inside > vec4f()) & (distances < quad.surface[0]);
  quad.nearest = select(quad.nearest, vec4u(record.address), is_nearer);
  quad.surface = mat4x4f(
    select(quad.surface[0], distances, is_nearer), select(quad.surface[1], sphere.yyyy, is_nearer),
    select(quad.surface[2], sphere.zzzz, is_nearer), select(quad.surface[3], sphere.wwww, is_nearer),
  );
}

fn store_liquid(pixel: vec2u, surface: vec4f, thickness: vec4f, address: u32) {
  if any(pixel >= view.size) {
    return;
  }
  textureStore(surface_target, pixel, select(vec4f(), surface, surface.y > 0.0));
  textureStore(thickness_target, pixel, min(thickness, vec4f(MAX_HALF_FLOAT)));
  if view.is_blurred != 0u {
    let depth = view.depth_sign * depth_from_distance(surface.x);
    let motion = vec4f(bitcast<vec3f>(heap_vector(address + HEAD_VECTORS).xyz), depth);
    textureStore(layer_motion, pixel, select(no_motion(), motion, surface.y > 0.0 && depth <= hard_depth_at(pixel)));
  }
}

fn clamped_depth_at(pixel: vec2u) -> f32 {
  return hard_depth_at(min(pixel, view.size - 1u));
}

@compute @workgroup_size(TILE_BATCH)
fn main(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_index) lane: u32) {
  let corner = id.xy * TILE_SIZE + 2u * quad_position(lane);
  let pixels = array(corner, pixel_in_quad(corner, 1u), pixel_in_quad(corner, 2u), pixel_in_quad(corner, 3u));
  quad.centers = quad_centers(corner);
  quad.scene_distances = linear_depths(vec4f(
    clamped_depth_at(pixels[0]), clamped_depth_at(pixels[1]), clamped_depth_at(pixels[2]), clamped_depth_at(pixels[3]),
  ));
  quad.surface[0] = vec4f(LARGE_FLOAT);
  blend_tile(id.xy, lane);

  let surface = transpose(quad.surface);
  let thickness = transpose(quad.thickness);
  store_liquid(pixels[0], surface[0], thickness[0], quad.nearest[0]);
  store_liquid(pixels[1], surface[1], thickness[1], quad.nearest[1]);
  store_liquid(pixels[2], surface[2], thickness[2], quad.nearest[2]);
  store_liquid(pixels[3], surface[3], thickness[3], quad.nearest[3]);
}
