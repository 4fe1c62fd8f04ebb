//! help = "Multiplies the alpha by a second texture."
//! keys.texture = { help = "Its red times its alpha is the mask." }
//! keys.strength = { default = 1, min = 0, max = 1, help = "At 0 it has no effect." }
//! keys.tiling = { default = [1, 1], help = "How many times its texture repeats." }
//! keys.speed = { default = [0, 0], help = "Its texture scrolls by this much each second." }
//! keys.offset = { default = [0, 0], help = "Of its texture. A range gives each particle its own." }
fn mask(surface: Surface, texture: Texture, strength: f32, tiling: vec2f, speed: vec2f, offset: vec2f) -> Surface {
  var s = surface;
  let texel = sample_texture(texture, s, tiling, offset + speed * time);
  s.color.a *= mix(1.0, texel.r * texel.a, strength);
  return s;
}
