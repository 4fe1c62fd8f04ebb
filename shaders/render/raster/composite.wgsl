// Blends a layer of the compute rasteriser into the host's pass.
#import "lib/fullscreen.wgsl"
#import "render/viewport.wgsl"

@binding(auto) var layer: texture_2d<f32>;

@fragment
fn fragment(in: Fullscreen) -> @location(0) vec4f {
  return textureLoad(layer, vec2u(view_pixel(in.pixel)), 0);
}
