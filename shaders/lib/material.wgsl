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

// The texture at `surface.uv * tiling + offset`, as its file stores it: with no sRGB decoding, and straight alpha. It
// repeats. A key that was given no file has noise in red and in green.
fn sample_texture(texture: Texture, surface: Surface, tiling: vec2f, offset: vec2f) -> vec4f {
  let uv = surface.uv * tiling + offset;
  let repeats = surface.tiling * tiling;
  // One that spans the surface once must not filter one edge into the other.
  let is_single = all(repeats == vec2f(1.0)) && all(offset == vec2f()) && all(abs(uv - 0.5) < vec2f(0.55));
  let texel = sample_material_atlas(texture, uv, repeats, is_single);
  return vec4f(texel.rgb / max(texel.a, 1e-6), texel.a);
}
