// Composites the liquid in a pass with no depth attachment.
#import "lib/fullscreen.wgsl"
#import "render/liquid/shade.wgsl"
#import "render/liquid/surface.wgsl"

@fragment
fn fragment(in: Fullscreen) -> @location(0) vec4f {
  return liquid_at(in.pixel.xy) * side_weight(in.pixel.xy);
}
