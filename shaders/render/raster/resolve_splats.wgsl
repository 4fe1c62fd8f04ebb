// Resolves the accumulator to a layer, in a view that has no records.
#import "render/raster/layer.wgsl"

@compute @workgroup_size(32, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
  store_pixel(id.xy, vec4f(0.0, 0.0, 0.0, 1.0));
}
