// First kernel of blurring a layer: packs each pixel's colour, depth and motion on the screen.
#import "render/fog.wgsl"
#import "render/lens/params.wgsl"
#import "render/lens/store.wgsl"

@binding(auto) var source_layer: UnfilterableTexture;
// As `layer_motion`.
@binding(auto) var source_motion: UnfilterableTexture;

@compute @workgroup_size(BLUR_TILE_SIZE, BLUR_TILE_SIZE)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) lane: u32) {
  let pixel = min(id.xy, view.size - 1u);
  var out = BlurPixel(vec4f(), depth_at(pixel), bitcast<u32>(1.0f));
  if blur_params.has_layer != 0u {
    out.color = min(textureLoad(source_layer, pixel, 0), vec4f(MAX_HALF_FLOAT));
  }
  var velocity = vec3f();
  if blur_params.has_motion != 0u {
    let texel = textureLoad(source_motion, pixel, 0);
    velocity = texel.xyz;
    out.depth = select(out.depth, texel.w, blur_params.has_own_depth != 0u);
  }
  var motion = vec2f();
  if view.shutter > 0.0 {
    motion = screen_motion(position_of_pixel(vec2f(pixel) + 0.5, min(linear_depth(out.depth), 1e12)), velocity);
    motion *= select(0.0, min(2.0 * max_blur_radius() / length(motion), 1.0), length(motion) >= MIN_BLUR);
    out.word = pack2x16float(motion);
  }
  store_blur_pixel(id.xy, lane, out, motion);
}
