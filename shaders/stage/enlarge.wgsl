// Fills a target with a smaller picture that is finished already.
#import "lib/fullscreen.wgsl"

@binding(auto) var picture: texture_2d<f32>;
@binding(auto) var bilinear: sampler;

@fragment
fn fragment(at: Fullscreen) -> @location(0) vec4f {
  return textureSampleLevel(picture, bilinear, at.uv, 0.0);
}
