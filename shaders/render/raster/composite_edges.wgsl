// Blends a layer into a multisampled pass, in two draws: for the near samples of depth edges and all other pixels, and
// for the far samples. With one alpha for both, the background would show round what is in front of smoke.
#import "lib/fullscreen.wgsl"
#import "render/layer_params.wgsl"
#import "render/raster/displaced_layer.wgsl"
#import "render/viewport.wgsl"

@binding(auto) var edge_alphas: texture_2d<f32>;

struct FragmentOutput {
  @location(0) color: vec4f,
  @builtin(sample_mask) samples: u32,
}

@fragment
fn fragment(in: Fullscreen) -> FragmentOutput {
  let color = layer_at(view_pixel(in.pixel));
  var edge = textureLoad(edge_alphas, vec2u(view_pixel(in.pixel)), 0);
  if any(distortion_at(vec2u(view_pixel(in.pixel))) != vec2f()) {
    edge = vec4f(color.aa, edge.zw);
  }
  if layer_params.is_far != 0u {
    return FragmentOutput(vec4f(color.rgb, edge.y), u32(edge.z));
  }
  return FragmentOutput(vec4f(color.rgb, edge.x), ~u32(edge.z));
}
