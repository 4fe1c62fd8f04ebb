//! help = "Spawns particles uniformly in a torus."
//! list = "spawn"
//! keys.radius = { default = 1, min = 0, help = "The major radius: the distance to the middle of the tube." }
//! keys.width = { default = 0.4, min = 0, help = "The tube's diameter." }
//! keys.normal = { default = [0, 1, 0], help = "The axis through its hole." }
fn torus(particle: Particle, radius: f32, width: f32, normal: vec3f) -> Particle {
  var p = particle;
  var section = on_unit_sphere(0.0, random()).xy * (0.5 * width * sqrt(random()));
  // The outer half has more volume. Mirroring the sample with this probability makes the density exactly uniform.
  if 2.0 * radius * random() > radius + section.x {
    section.x = -section.x;
  }
  let around = on_unit_sphere(0.0, random()).xy * (radius + section.x);
  p.position += frame_around(normalize_or(normal, vec3f(0.0, 1.0, 0.0))) * vec3f(around, section.y);
  return p;
}
