// Peeling by compute: adds a liquid to the two topmost surfaces so far.
#import "lib/exact_texture.wgsl"
#import "render/liquid/surface.wgsl"

@binding(auto) var liquid_surface: UnfilterableTexture;
@binding(auto) var surface_target: texture_storage_2d<rgba32float, write>;
@binding(auto) var second_surface_target: texture_storage_2d<rgba32float, write>;

// By `order`, whose packed ranks sort as floats do; then by depth; and then as written.
fn is_over(a: vec4f, b: vec4f) -> bool {
  return a.w > b.w || (a.w == b.w && (a.x < b.x || (a.x == b.x && a.z > b.z)));
}

@compute @workgroup_size(32, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
  if any(id.xy >= view.size) {
    return;
  }
  let sphere = textureLoad(liquid_surface, id.xy, 0);
  let own = select(vec4f(), liquid_texel(sphere), sphere.y > 0.0);
  let earlier = surface_texels(id.xy);
  textureStore(surface_target, id.xy, select(earlier[0], own, is_over(own, earlier[0])));
  if all(id.xy < textureDimensions(second_surface_target)) {
    textureStore(second_surface_target, id.xy, select(select(earlier[1], own, is_over(own, earlier[1])), earlier[0], is_over(own, earlier[0])));
  }
}
