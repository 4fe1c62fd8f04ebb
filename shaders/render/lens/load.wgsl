#import "render/lens/pixels.wgsl"

@binding(auto) var blur_pixels: texture_2d<u32>;

fn clamped_pixel(pixel: vec2i) -> vec2i {
  return clamp(pixel, vec2i(), vec2i(view.size) - 1);
}

fn load_blur_pixel(pixel: vec2i) -> BlurPixel {
  let texel = textureLoad(blur_pixels, clamped_pixel(pixel), 0);
  return BlurPixel(unpack_halves(texel.xy), bitcast<f32>(texel.z), texel.w);
}
