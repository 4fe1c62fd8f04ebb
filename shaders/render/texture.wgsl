// Sampling a draw's texture array. The generated code declares TEXTURE_SIZES, HAS_MIXED_SIZES, FRAMES and WRAPS.

@binding(auto) var sprite_layers: texture_2d_array<f32>;
@binding(auto) var sprite_sampler: sampler;

fn layer_size(layers: texture_2d_array<f32>, layer: u32) -> vec2u {
  if HAS_MIXED_SIZES {
    return TEXTURE_SIZES[layer / FRAMES];
  }
  return textureDimensions(layers);
}

// Images of different sizes are not resampled: each fills the top left of its layer, at every mip level.
fn sample_subrect(layers: texture_2d_array<f32>, layer: u32, uv: vec2f, level: u32) -> vec4f {
  let size = vec2f(max(layer_size(layers, layer) >> vec2u(level), vec2u(1u)));
  let texel = clamp(select(uv, fract(uv), WRAPS) * size, vec2f(0.5), size - 0.5);
  let level_size = vec2f(max(textureDimensions(layers) >> vec2u(level), vec2u(1u)));
  return textureSampleLevel(layers, sprite_sampler, texel / level_size, layer, f32(level));
}

fn sample_trilinear(layers: texture_2d_array<f32>, layer: u32, uv: vec2f, level: f32) -> vec4f {
  if !HAS_MIXED_SIZES {
    return textureSampleLevel(layers, sprite_sampler, uv, layer, level);
  }
  let size = layer_size(layers, layer);
  let clamped = clamp(level, 0.0, f32(firstLeadingBit(size.x | size.y)));
  let finer = sample_subrect(layers, layer, uv, u32(clamped));
  return mix(finer, sample_subrect(layers, layer, uv, u32(ceil(clamped))), fract(clamped));
}
