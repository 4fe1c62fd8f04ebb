//! help = "Spawns particles uniformly in a sphere, or on its surface."
//! list = "spawn"
//! keys.radius = { default = 1, min = 0, help = "The sphere's radius." }
//! keys.surface = { default = false, help = "Only on the surface." }
fn sphere(particle: Particle, radius: f32, surface: bool) -> Particle {
  var p = particle;
  let direction = random_direction();
  let fraction = select(pow(1.0 - random(), 1.0 / 3.0), 1.0, surface);
  p.position += direction * (radius * fraction);
  shape.normal = direction;
  return p;
}
