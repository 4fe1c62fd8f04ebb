// Blends a layer into a multisampled pass, in two draws: for the near samples of depth edges and all other pixels, and
// for the far samples. With one alpha for both, the background would show round what is in front of smoke.
#import "shared/tiles.wgsl"
#import "lib/fullscreen.wgsl"
#import "render/viewport.wgsl"

@binding(auto) var<uniform> layer_params: LayerParams;
@binding(auto) var layer: texture_2d<f32>;
@binding(auto) var edge_alphas: texture_2d<f32>;

struct FragmentOutput {
  @location(0) color: vec4f,
  @builtin(sample_mask) samples: u32,
}

@fragment
fn fragment(in: Fullscreen) -> FragmentOutput {
  let color = textureLoad(layer, vec2u(view_pixel(in.pixel)), 0).rgb;
  let edge = textureLoad(edge_alphas, vec2u(view_pixel(in.pixel)), 0);
  if layer_params.is_far != 0u {
    return FragmentOutput(vec4f(color, edge.y), u32(edge.z));
  }
  return FragmentOutput(vec4f(color, edge.x), ~u32(edge.z));
}
