// Bilinear upscale of a tone-mapped image, for dynamic resolution.
#import "lib/fullscreen.wgsl"

@binding(auto) var ldr_image: texture_2d<f32>;
@binding(auto) var bilinear: sampler;

@fragment
fn fragment(in: Fullscreen) -> @location(0) vec4f {
  return textureSampleLevel(ldr_image, bilinear, in.uv, 0.0);
}
