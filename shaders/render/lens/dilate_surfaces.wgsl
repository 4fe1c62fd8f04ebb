// A blurred transparent surface spreads past its outline, and must cover the records behind it there too. So a pixel
// that peeling has left empty takes the texel of the closest tile that has one.
#import "render/lens/pixels.wgsl"

@binding(auto) var topmost_surface: UnfilterableTexture;
@binding(auto) var surface_tiles: UnfilterableTexture;
@binding(auto) var surface_target: texture_storage_2d<rgba32float, write>;

@compute @workgroup_size(BLUR_TILE_SIZE, BLUR_TILE_SIZE)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(workgroup_id) tile: vec3u, @builtin(local_invocation_index) lane: u32) {
  let around = tiles_around(tile.xy);
  // The largest key is of the smallest distance.
  var key = 0u;
  for (var i = lane; i < around.z * around.w; i += BLUR_TILE_SIZE * BLUR_TILE_SIZE) {
    let other = around.xy + vec2u(i % around.z, i / around.z);
    let offset = vec2i(other) - vec2i(tile.xy);
    let closeness = 0x3fffu - min(u32(dot(offset, offset)), 0x3ffeu);
    key = max(key, select(0u, (closeness << 18u) | i, textureLoad(surface_tiles, other, 0).w != 0.0));
  }
  let closest = workgroup_maxima(lane, vec3u(key, 0u, 0u)).x & 0x3ffffu;
  if all(id.xy < view.size) {
    let own = textureLoad(topmost_surface, id.xy, 0);
    let filled = textureLoad(surface_tiles, around.xy + vec2u(closest % around.z, closest / around.z), 0);
    textureStore(surface_target, id.xy, select(own, filled, own.w == 0.0));
  }
}
