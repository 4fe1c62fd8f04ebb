// Screen-space refraction: how far, in pixels, what is behind distorting particles and liquids is displaced. A view that
// has none binds a placeholder of one texel.
#import "lib/exact_texture.wgsl"

@binding(auto) var distortion_offsets: UnfilterableTexture;
@binding(auto) var refraction_offsets: UnfilterableTexture;

// For particles and the scene alike.
fn distortion_at(pixel: vec2u) -> vec2f {
  if textureDimensions(distortion_offsets).x == 1u {
    return vec2f();
  }
  return textureLoad(distortion_offsets, pixel, 0).xy;
}

// For the scene alone.
fn refraction_at(pixel: vec2u) -> vec2f {
  if textureDimensions(refraction_offsets).x == 1u {
    return vec2f();
  }
  return textureLoad(refraction_offsets, pixel, 0).xy;
}
