// Writes the liquid's surface as the topmost transparent one, where it is the only one.
#import "lib/exact_texture.wgsl"
#import "render/liquid/surface.wgsl"

@binding(auto) var liquid_surface: UnfilterableTexture;
@binding(auto) var surface_target: texture_storage_2d<rgba32float, write>;

@compute @workgroup_size(32, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
  if all(id.xy < view.size) {
    let sphere = textureLoad(liquid_surface, id.xy, 0);
    textureStore(surface_target, id.xy, select(vec4f(), liquid_texel(sphere), sphere.y > 0.0));
  }
}
