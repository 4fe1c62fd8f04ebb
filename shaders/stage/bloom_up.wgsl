// Bloom upsample: blurs the combined coarser mip levels, and blends them into this one.
#import "shared/stage.wgsl"

@binding(auto) var level: texture_2d<f32>;
@binding(auto) var coarser: texture_2d<f32>;
@binding(auto) var bilinear: sampler;
@binding(auto) var bloom_texture: texture_storage_2d<rgba16float, write>;
@binding(auto) var<uniform> settings: BloomLevel;

@compute @workgroup_size(32, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
  if any(id.xy >= textureDimensions(bloom_texture)) {
    return;
  }
  let texel = 1.0 / vec2f(textureDimensions(coarser));
  let uv = 0.5 * (vec2f(id.xy) + 0.5) * texel;
  let diagonal = vec2f(0.5, -0.5) * texel;
  let upsampled = tap(uv + 0.5 * texel) + tap(uv - 0.5 * texel) + tap(uv + diagonal) + tap(uv - diagonal);
  textureStore(bloom_texture, id.xy, mix(textureLoad(level, id.xy, 0), upsampled / 4.0, settings.spread));
}

fn tap(uv: vec2f) -> vec4f {
  return textureSampleLevel(coarser, bilinear, uv, 0.0);
}
