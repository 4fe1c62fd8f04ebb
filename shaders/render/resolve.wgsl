// Turns the fixed-point sums into a texture, and clears them for the next view.
#import "lib/math.wgsl"
#import "render/fixed_point.wgsl"

@binding(auto) var<storage, read_write> sums: array<vec4u>;
@binding(auto) var layer: texture_storage_2d<rgba16float, write>;

@compute @workgroup_size(32, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let size = textureDimensions(layer);
  if any(id.xy >= size) {
    return;
  }
  let at = id.y * size.x + id.x;
  let sum = sums[at];
  if any(sum != vec4u()) {
    sums[at] = vec4u();
  }
  let carries = (vec3u(sum.w) >> (vec3u(0u, 1u, 2u) * CARRY_BITS)) & vec3u(CARRY_MASK);
  let light = vec3f(carries) * LIGHT_PER_CARRY + vec3f(sum.rgb) / UNITS_PER_LIGHT;
  textureStore(layer, id.xy, vec4f(min(light, vec3f(BRIGHTEST)), 0.0));
}
