// The first draw in the host's pass: replaces the pixels that are refracted by those of the host's copy of its colour.
#import "lib/fullscreen.wgsl"
#import "render/refraction.wgsl"
#import "render/view.wgsl"
#import "render/viewport.wgsl"

@binding(auto) var scene_color: texture_2d<f32>;
@binding(auto) var bilinear: sampler;

@fragment
fn fragment(in: Fullscreen) -> @location(0) vec4f {
  let pixel = view_pixel(in.pixel);
  let offset = distortion_at(vec2u(pixel)) + refraction_at(vec2u(pixel));
  if all(offset == vec2f()) {
    discard;
  }
  let source = clamp(pixel + offset, vec2f(0.5), vec2f(view.size) - 0.5) + viewport_corner.pixel;
  return textureSampleLevel(scene_color, bilinear, source / vec2f(textureDimensions(scene_color)), 0.0);
}
