//! help = "Spawns particles evenly over text, centred in the xy plane."
//! list = "spawn"
//! keys.text = { example = '"mote"', help = "In any script that the font has. Each of its lines is centred." }
//! keys.height = { default = 1, min = 0, help = "Of an em." }
//! keys.y_down = { default = false, help = "Puts its top towards -y, as the pixels camera needs." }
fn text(particle: Particle, text: Text, height: f32, y_down: bool) -> Particle {
  var p = particle;
  let position_and_color = sample_text(text);
  shape.color = vec4f(position_and_color[1], shape.color.a);
  shape.normal = vec3f(0.0, 0.0, 1.0);
  p.position += position_and_color[0] * vec3f(height, select(-height, height, y_down), 0.0);
  return p;
}
