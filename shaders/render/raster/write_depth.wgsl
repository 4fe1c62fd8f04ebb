// Writes the depth of the compute rasteriser's opaque records to the host's depth buffer.
#import "lib/fullscreen.wgsl"
#import "render/depth.wgsl"
#import "render/viewport.wgsl"

struct FragmentOutput {
  @location(0) color: vec4f,
  @builtin(frag_depth) depth: f32,
  @builtin(sample_mask) samples: u32,
}

@fragment
fn fragment(in: Fullscreen) -> FragmentOutput {
  let texel = textureLoad(scene_depth, vec2u(view_pixel(in.pixel)), 0);
  return FragmentOutput(vec4f(), texel.x, u32(texel.w));
}
