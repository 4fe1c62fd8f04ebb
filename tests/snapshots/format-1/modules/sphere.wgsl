//! help = "Scatters births evenly through a ball, or over its surface."
//! list = "spawn"
//! keys.radius = { default = 1, min = 0, help = "Of the ball." }
//! keys.surface = { default = false, help = "Only on the surface." }
fn sphere(particle: Particle, radius: f32, surface: bool) -> Particle {
  var p = particle;
  let direction = random_direction();
  let reach = select(pow(1.0 - random(), 1.0 / 3.0), 1.0, surface);
  p.position += direction * (radius * reach);
  shape.normal = direction;
  return p;
}
