//! help = "Texture distortion: displaces the texture, and those of the modules after it."
//! keys.texture = { help = "Red and green are the displacement, with none at a half." }
//! keys.strength = { default = [0.1, 0.1], help = "The largest displacement, in uv." }
//! keys.tiling = { default = [1, 1], help = "How many times its texture repeats." }
//! keys.speed = { default = [0, 0], help = "Its texture scrolls by this much each second." }
//! keys.offset = { default = [0, 0], help = "Of its texture. A range gives each particle its own." }
fn distort_uv(surface: Surface, texture: Texture, strength: vec2f, tiling: vec2f, speed: vec2f, offset: vec2f) -> Surface {
  var s = surface;
  s.uv += (2.0 * sample_texture(texture, s, tiling, offset + speed * time).rg - 1.0) * strength;
  return s;
}
