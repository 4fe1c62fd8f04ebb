// Reads a layer of the compute rasteriser through any distortion.
#import "render/refraction.wgsl"

@binding(auto) var layer: texture_2d<f32>;
@binding(auto) var bilinear: sampler;

fn layer_at(pixel: vec2f) -> vec4f {
  let offset = distortion_at(vec2u(pixel));
  if all(offset == vec2f()) {
    return textureLoad(layer, vec2u(pixel), 0);
  }
  return textureSampleLevel(layer, bilinear, (pixel + offset) / vec2f(textureDimensions(layer)), 0.0);
}
