//! help = "Spawns particles uniformly in a cone whose tip is at the emitter. Follow it with radial_velocity for a spray."
//! list = "spawn"
//! keys.height = { default = 1, min = 0, help = "From the tip to the base." }
//! keys.radius = { default = 0.5, min = 0, help = "The base's radius." }
//! keys.direction = { default = [0, 1, 0], help = "From the tip to the base; its length does not matter." }
fn cone(particle: Particle, height: f32, radius: f32, direction: vec3f) -> Particle {
  var p = particle;
  let on_base = vec3f(on_unit_sphere(0.0, random()).xy * (radius * sqrt(random())), height);
  let fraction = pow(1.0 - random(), 1.0 / 3.0);
  p.position += frame_around(normalize_or(direction, vec3f(0.0, 1.0, 0.0))) * (on_base * fraction);
  return p;
}
