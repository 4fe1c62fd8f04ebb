// What the compute rasterisers of opaque sprites and triangles share. Each writes its layer, and the scene's depth with
// its own merged in.
#import "render/depth_edges.wgsl"
#import "render/linear_depth.wgsl"
#import "render/raster/layer.wgsl"

@binding(auto) var merged_depth: texture_storage_2d<rgba32float, write>;

// At equal depth a record hides the scene, but not a record that was visited earlier. `owners` are 0 for the scene.
fn passes_depth_test(depths: vec4f, old_depths: vec4f, owners: vec4u) -> vec4<bool> {
  return (depths < old_depths) | ((depths == old_depths) & (owners == vec4u()));
}

// `color` is the mean of the samples, and `is_covered` is 1 for those that a record covers.
fn store_opaque_pixel(pixel: vec2u, color: vec3f, is_covered: vec4f, depths: vec4f) {
  let edge = depth_edge_at(pixel);
  store_samples(pixel, color, group_means(1.0 - is_covered, edge), edge);
  var mask = u32(dot(is_covered, vec4f(SAMPLE_BITS)));
  if layer_params.has_under != 0u {
    mask |= u32(textureLoad(scene_depth, pixel, 0).w);
  }
  textureStore(merged_depth, pixel, vec4f(group_samples(depths, linear_depths(depths)), f32(mask)));
}

// Of the record that the nearest sample shows; 0 for the scene.
fn nearest_address(depths: vec4f, addresses: vec4u) -> u32 {
  let nearest = select(vec4u(), addresses, depths == vec4f(-largest_sample(-depths)));
  return max(max(nearest.x, nearest.y), max(nearest.z, nearest.w));
}

// Where the scene shows, an earlier step's motion is kept.
fn store_opaque_motion(pixel: vec2u, address: u32, motion: vec4f) {
  if address != 0u || layer_params.keeps_motion == 0u {
    textureStore(layer_motion, pixel, motion);
  }
}
