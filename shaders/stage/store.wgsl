// Tone maps into a storage texture.
#import "stage/tone_map.wgsl"

@binding(auto) var ldr_image: texture_storage_2d<rgba8unorm, write>;

@compute @workgroup_size(32, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let size = textureDimensions(ldr_image);
  if all(id.xy < size) {
    textureStore(ldr_image, id.xy, tone_mapped((vec2f(id.xy) + 0.5) / vec2f(size)));
  }
}
