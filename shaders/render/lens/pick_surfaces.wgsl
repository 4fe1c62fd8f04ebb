// For dilate_surfaces.wgsl: the nearest texel of each tile that has any.
#import "shared/lens.wgsl"
#import "lib/exact_texture.wgsl"

@binding(auto) var topmost_surface: UnfilterableTexture;
@binding(auto) var surface_target: texture_storage_2d<rgba32float, write>;

@compute @workgroup_size(32, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
  if any(id.xy >= textureDimensions(surface_target)) {
    return;
  }
  var nearest = vec4f();
  for (var i = 0u; i < BLUR_TILE_SIZE * BLUR_TILE_SIZE; i++) {
    let pixel = id.xy * BLUR_TILE_SIZE + vec2u(i % BLUR_TILE_SIZE, i / BLUR_TILE_SIZE);
    let texel = textureLoad(topmost_surface, min(pixel, textureDimensions(topmost_surface) - 1u), 0);
    nearest = select(nearest, texel, texel.w != 0.0 && (nearest.w == 0.0 || texel.x < nearest.x));
  }
  textureStore(surface_target, id.xy, nearest);
}
