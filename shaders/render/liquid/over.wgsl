// Composites the liquid in a pass with no depth attachment.
#import "lib/fullscreen.wgsl"
#import "render/geometry/surface.wgsl"
#import "render/liquid/shade.wgsl"

@binding(auto) var<uniform> draw: DrawParams;

@fragment
fn fragment(in: Fullscreen) -> @location(0) vec4f {
  return liquid_at(in.pixel.xy) * side_weight(in.pixel.xy);
}
