//! help = "Spawns particles on an image in the xy plane, in proportion to its alpha. It sets shape.color, which draws then take by default."
//! list = "spawn"
//! keys.file = { example = '"image.png"', help = "A PNG, JPEG, WebP or SVG." }
//! keys.width = { default = 1, min = 0, help = "The image's width. It is centred, and keeps its aspect ratio." }
//! keys.y_down = { default = false, help = "Puts its top towards -y, as the pixels camera needs." }
fn image(particle: Particle, file: Picture, width: f32, y_down: bool) -> Particle {
  var p = particle;
  let position_and_color = random_dab_of(file);
  shape.color = vec4f(position_and_color[1], 1.0);
  shape.normal = vec3f(0.0, 0.0, 1.0);
  p.position += position_and_color[0] * vec3f(width, select(-width, width, y_down), 0.0);
  return p;
}
