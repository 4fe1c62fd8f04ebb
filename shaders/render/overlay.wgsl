// Adds the layer that was drawn by compute to the host's pass.
#import "lib/fullscreen.wgsl"

@binding(auto) var layer: texture_2d<f32>;

@fragment
fn fragment(at: Fullscreen) -> @location(0) vec4f {
  return textureLoad(layer, vec2u(at.pixel.xy), 0);
}
