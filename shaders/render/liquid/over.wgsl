// Composites the liquid in a pass with no depth attachment.
#import "render/liquid/shade.wgsl"

@fragment
fn fragment(in: Fullscreen) -> @location(0) vec4f {
  return liquid_at(in.pixel.xy);
}
