//! help = "Tilts the normal, for lighting, fresnel and distortion."
//! keys.texture = { help = "A tangent-space normal map, with green up, as in OpenGL and glTF." }
//! keys.strength = { default = 1, help = "Multiplies the tilt." }
//! keys.tiling = { default = [1, 1], help = "How many times its texture repeats." }
//! keys.speed = { default = [0, 0], help = "Its texture scrolls by this much each second." }
//! keys.offset = { default = [0, 0], help = "Of its texture. A range gives each particle its own." }
fn normal_map(surface: Surface, texture: Texture, strength: f32, tiling: vec2f, speed: vec2f, offset: vec2f) -> Surface {
  var s = surface;
  let tilted = (2.0 * sample_texture(texture, s, tiling, offset + speed * time).rgb - 1.0) * vec3f(strength, strength, 1.0);
  s.normal = normalize_or(mat3x3f(s.tangent, s.bitangent, s.normal) * tilted, s.normal);
  return s;
}
