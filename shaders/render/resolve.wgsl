// Resolves the fixed-point accumulator to a half-float texture, and clears it for the next view.
#import "lib/math.wgsl"
#import "render/fixed_point.wgsl"

@binding(auto) var<storage, read_write> accumulator: array<vec4u>;
@binding(auto) var layer: texture_storage_2d<rgba16float, write>;

@compute @workgroup_size(32, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let size = textureDimensions(layer);
  if any(id.xy >= size) {
    return;
  }
  let index = id.y * size.x + id.x;
  let sum = accumulator[index];
  if any(sum != vec4u()) {
    accumulator[index] = vec4u();
  }
  let carries = (vec3u(sum.w) >> (vec3u(0u, 1u, 2u) * CARRY_BITS)) & vec3u(CARRY_MASK);
  let radiance = vec3f(carries) * CARRY_VALUE + vec3f(sum.rgb) / FIXED_POINT_SCALE;
  textureStore(layer, id.xy, vec4f(min(radiance, vec3f(MAX_HALF_FLOAT)), 0.0));
}
