// Composites the liquid in a pass with a depth attachment, depth-tested at its surface.
#import "render/liquid/shade.wgsl"

struct FragmentOutput {
  @location(0) color: vec4f,
  @builtin(frag_depth) depth: f32,
}

@fragment
fn fragment(in: Fullscreen) -> FragmentOutput {
  return FragmentOutput(liquid_at(in.pixel.xy), depth_from_distance(textureLoad(liquid_surface, vec2u(in.pixel.xy), 0).x));
}
