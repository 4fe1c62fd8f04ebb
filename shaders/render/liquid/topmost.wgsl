// Writes the liquid's surface as the topmost transparent one, where it is the only one.
#import "lib/exact_texture.wgsl"
#import "render/geometry/surface.wgsl"
#import "render/linear_depth.wgsl"

@binding(auto) var<uniform> draw: DrawParams;
@binding(auto) var liquid_surface: UnfilterableTexture;
@binding(auto) var surface_target: texture_storage_2d<rgba32float, write>;

@compute @workgroup_size(32, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
  if all(id.xy < view.size) {
    let sphere = textureLoad(liquid_surface, id.xy, 0);
    textureStore(surface_target, id.xy, select(vec4f(), surface_texel(depth_from_distance(sphere.x)), sphere.y > 0.0));
  }
}
