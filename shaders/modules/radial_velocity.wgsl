//! help = "Adds an initial velocity away from the emitter's position, or in a random direction for a particle exactly on it. List it after the shape."
//! list = "spawn"
//! keys.speed = { default = 1, help = "Units a second; negative goes inward." }
//! keys.planar = { default = false, help = "Only within the xy plane, for 2D." }
fn radial_velocity(particle: Particle, speed: f32, planar: bool) -> Particle {
  var p = particle;
  let offset = p.position - birth_center;
  if planar {
    p.velocity += speed * normalize_or(vec3f(offset.xy, 0.0), on_unit_sphere(0.0, random()));
  } else {
    p.velocity += speed * normalize_or(offset, random_direction());
  }
  return p;
}
