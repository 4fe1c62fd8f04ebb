// Fills a target with a smaller picture that is finished already.
#import "lib/fullscreen.wgsl"

@group(0) @binding(0) var picture: texture_2d<f32>;
@group(0) @binding(1) var bilinear: sampler;

@fragment
fn fragment(at: Fullscreen) -> @location(0) vec4f {
  return textureSampleLevel(picture, bilinear, at.uv, 0.0);
}
