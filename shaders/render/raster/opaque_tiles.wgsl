// The compute rasteriser for opaque billboards, points and ribbons: a depth buffer in registers, with four MSAA samples
// to a pixel.
#import "render/raster/opaque_layer.wgsl"
#import "render/raster/outlines.wgsl"
#import "render/raster/visit_quads.wgsl"
#import "render/shading/shade.wgsl"

// One sample of each of an invocation's four pixels.
struct Samples {
  depths: vec4f,
  // Half floats: red and green; and blue, and 1 if a record covers it.
  red_green: vec4u,
  blue_alpha: vec4u,
  // Only blur reads it.
  addresses: vec4u,
}

var<private> centers: mat2x4f;
var<private> samples: array<Samples, 4>;

// The sort gives the nearest record first, unless some are tilted.
fn lets_light_through() -> bool {
  let covered = min(min(samples[0].blue_alpha, samples[1].blue_alpha), min(samples[2].blue_alpha, samples[3].blue_alpha));
  return (ANY_FLAGS & TILTED) != 0u || any(covered == vec4u());
}

fn test_samples(old: Samples, fragment: Samples, masks: vec4u) -> Samples {
  let passes = passes_depth_test(fragment.depths, old.depths, old.blue_alpha) & (masks != vec4u());
  return Samples(
    select(old.depths, fragment.depths, passes), select(old.red_green, fragment.red_green, passes),
    select(old.blue_alpha, fragment.blue_alpha, passes), select(old.addresses, fragment.addresses, passes),
  );
}

fn pack_pairs(first: vec4f, second: vec4f) -> vec4u {
  let pairs = transpose(mat2x4f(min(first, vec4f(MAX_HALF_FLOAT)), min(second, vec4f(MAX_HALF_FLOAT))));
  return vec4u(pack2x16float(pairs[0]), pack2x16float(pairs[1]), pack2x16float(pairs[2]), pack2x16float(pairs[3]));
}

fn blend_record(record: Record) {
  let farthest = max(max(samples[0].depths, samples[1].depths), max(samples[2].depths, samples[3].depths));
  let shaded = shade_record(record, centers, farthest, farthest);
  if all(shaded.samples == vec4u()) {
    return;
  }
  let masks = select(shaded.samples, shaded.samples * 15u, view.samples == 1u);
  let fragment = Samples(shaded.depth, pack_pairs(shaded.colors.r, shaded.colors.g), pack_pairs(shaded.colors.b, vec4f(1.0)), vec4u(record.address));
  samples = array(
    test_samples(samples[0], fragment, masks & vec4u(1u)), test_samples(samples[1], fragment, masks & vec4u(2u)),
    test_samples(samples[2], fragment, masks & vec4u(4u)), test_samples(samples[3], fragment, masks & vec4u(8u)),
  );
}

fn first_color(sample: Samples) -> vec4f {
  return unpack_halves(vec2u(sample.red_green.x, sample.blue_alpha.x));
}

fn store_first_pixel(pixel: vec2u) {
  if any(pixel >= view.size) {
    return;
  }
  let colors = mat4x4f(first_color(samples[0]), first_color(samples[1]), first_color(samples[2]), first_color(samples[3]));
  let depths = vec4f(samples[0].depths.x, samples[1].depths.x, samples[2].depths.x, samples[3].depths.x);
  store_opaque_pixel(pixel, (colors * vec4f(0.25)).rgb, transpose(colors)[3], depths);
  if (ANY_FLAGS & BLURRED) != 0u {
    let address = nearest_address(depths, vec4u(samples[0].addresses.x, samples[1].addresses.x, samples[2].addresses.x, samples[3].addresses.x));
    let flags = heap_vector(address + 1u).z;
    store_opaque_motion(pixel, address, select(vec4f(), bitcast<vec4f>(heap_vector(address + blur_slot(flags))), has(flags, BLURRED)));
  }
}

fn next_pixel(sample: Samples) -> Samples {
  return Samples(sample.depths.yzwx, sample.red_green.yzwx, sample.blue_alpha.yzwx, sample.addresses.yzwx);
}

fn empty_samples(depths: vec4f) -> Samples {
  return Samples(depths, vec4u(), vec4u(), vec4u());
}

@compute @workgroup_size(TILE_BATCH)
fn main(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_index) lane: u32) {
  if is_for_other_kernel(layer_params) {
    return;
  }
  let corner = id.xy * TILE_SIZE + 2u * quad_position(lane);
  centers = quad_centers(corner);
  let depths = transpose(mat4x4f(
    scene_sample_depths(corner), scene_sample_depths(pixel_in_quad(corner, 1u)),
    scene_sample_depths(pixel_in_quad(corner, 2u)), scene_sample_depths(pixel_in_quad(corner, 3u)),
  ));
  samples = array(empty_samples(depths[0]), empty_samples(depths[1]), empty_samples(depths[2]), empty_samples(depths[3]));
  blend_tile(id.xy, lane);
  for (var i = 0u; i < 4u; i++) {
    store_first_pixel(pixel_in_quad(corner, i));
    samples = array(next_pixel(samples[0]), next_pixel(samples[1]), next_pixel(samples[2]), next_pixel(samples[3]));
  }
}
