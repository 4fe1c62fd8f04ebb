// For a pass without depth.
#import "render/liquid/shade.wgsl"

@fragment
fn fragment(at: Fullscreen) -> @location(0) vec4f {
  return liquid_at(at.pixel.xy);
}
