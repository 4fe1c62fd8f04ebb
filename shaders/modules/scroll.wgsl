//! help = "Tiles and scrolls the texture, and those of the modules after it."
//! keys.speed = { default = [0, 0], help = "Added to uv each second." }
//! keys.tiling = { default = [1, 1], help = "How many times it repeats, across and down." }
//! keys.offset = { default = [0, 0], help = "Added to uv." }
fn scroll(surface: Surface, speed: vec2f, tiling: vec2f, offset: vec2f) -> Surface {
  var s = surface;
  s.uv = s.uv * tiling + offset + speed * time;
  s.tiling *= tiling;
  return s;
}
