// The environment of a material's modules and expressions.
#import "lib/angles.wgsl"
#import "lib/clock.wgsl"
#import "lib/easing.wgsl"
#import "lib/math.wgsl"
#import "lib/noise.wgsl"
#extern sample_material_atlas

// One pixel of a particle. Vectors are in world space.
struct Surface {
  // From (0, 0) at the top left to (1, 1).
  uv: vec2f,
  // How many times `uv` has been multiplied, which selects mip levels.
  tiling: vec2f,
  position: vec3f,
  // Unit vectors: towards the camera's side, and along the texture's right and up.
  normal: vec3f,
  tangent: vec3f,
  bitangent: vec3f,
  front: bool,
  // Linear, with straight alpha.
  color: vec4f,
  // Emissive colour, which lights do not affect.
  glow: vec3f,
  // From 2 on, the light is quantised to this many levels.
  bands: f32,
}

struct MaterialCamera {
  position: vec3f,
}

var<private> camera: MaterialCamera;

alias Texture = u32;
const NO_TEXTURE = 255u;

// Two channels of value noise, with `period` cells round a mesh's seam in u.
fn value_noise(position: vec2f, period: u32) -> vec2f {
  let cell = vec2i(floor(position));
  let fade = smoothstep(vec2f(), vec2f(1.0), fract(position));
  let x = vec2u(vec2i(i32(period)) + (cell.x + vec2i(0, 1)) % i32(period)) % period;
  let rows = vec2u(hash(u32(cell.y)), hash(u32(cell.y + 1)));
  let top = mix(unpack2x16unorm(hash(x.x + rows.x)), unpack2x16unorm(hash(x.y + rows.x)), fade.x);
  return mix(top, mix(unpack2x16unorm(hash(x.x + rows.y)), unpack2x16unorm(hash(x.y + rows.y)), fade.x), fade.y);
}

// The texture at `surface.uv * tiling + offset`, as its file stores it: with no sRGB decoding, and straight alpha. It
// repeats. A key that was given no file has noise in red and green.
fn sample_texture(texture: Texture, surface: Surface, tiling: vec2f, offset: vec2f) -> vec4f {
  let uv = surface.uv * tiling + offset;
  let repeats = surface.tiling * tiling;
  if texture == NO_TEXTURE {
    let period = u32(clamp(round(4.0 * abs(repeats.x)), 4.0, 65536.0));
    let sum = 0.7 * value_noise(4.0 * uv, period) + 0.3 * value_noise(8.0 * uv + vec2f(0.5, 37.5), 2u * period);
    return vec4f(saturate(1.3 * sum - 0.15), 1.0, 1.0);
  }
  // One that spans the surface once must not filter one edge into the other.
  let is_single = all(repeats == vec2f(1.0)) && all(offset == vec2f()) && all(abs(uv - 0.5) < vec2f(0.55));
  let texel = sample_material_atlas(texture, uv, repeats, is_single);
  return vec4f(texel.rgb / max(texel.a, 1e-6), texel.a);
}
