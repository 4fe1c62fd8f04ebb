// For a pass whose depth can hide the liquid.
#import "render/liquid/shade.wgsl"

struct Tested {
  @location(0) color: vec4f,
  @builtin(frag_depth) depth: f32,
}

@fragment
fn fragment(at: Fullscreen) -> Tested {
  return Tested(liquid_at(at.pixel.xy), depth_for(textureLoad(front, vec2u(at.pixel.xy), 0).x));
}
