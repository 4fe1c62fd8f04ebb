#import "render/lens/pixels.wgsl"

@binding(auto) var blur_pixels_target: texture_storage_2d<rgba32uint, write>;
@binding(auto) var blur_tiles_target: texture_storage_2d<rgba32uint, write>;

// Every invocation of a tile must call it.
fn store_blur_pixel(pixel: vec2u, lane: u32, value: BlurPixel, motion: vec2f) {
  if all(pixel < view.size) {
    textureStore(blur_pixels_target, pixel, vec4u(pack_halves(value.color), bitcast<u32>(value.depth), value.word));
  }
  let shows_anything = value.depth < far_plane_depth() || any(value.color != vec4f());
  let maxima = workgroup_maxima(lane, vec3u(bitcast<u32>(blur_radius(value.depth)), pack_motion_key(motion), u32(shows_anything)));
  if lane == 0u {
    textureStore(blur_tiles_target, pixel / BLUR_TILE_SIZE, vec4u(maxima, 0u));
  }
}
