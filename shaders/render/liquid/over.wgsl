// Composites the liquid in a pass with no depth attachment.
#import "lib/fullscreen.wgsl"
#import "render/liquid/shade.wgsl"
#import "render/liquid/surface.wgsl"
#import "render/viewport.wgsl"

@fragment
fn fragment(in: Fullscreen) -> @location(0) vec4f {
  return liquid_at(view_pixel(in.pixel)) * side_weight(view_pixel(in.pixel));
}
