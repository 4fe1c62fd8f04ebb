//! help = "Spawns particles uniformly on a flat disc."
//! list = "spawn"
//! keys.radius = { default = 1, min = 0, help = "The disc's radius." }
//! keys.normal = { default = [0, 1, 0], help = "The direction that it faces; a 2D effect needs [0, 0, 1]." }
fn disc(particle: Particle, radius: f32, normal: vec3f) -> Particle {
  var p = particle;
  shape.normal = normalize_or(normal, vec3f(0.0, 1.0, 0.0));
  let outward = frame_around(shape.normal) * on_unit_sphere(0.0, random());
  p.position += outward * (radius * sqrt(random()));
  return p;
}
