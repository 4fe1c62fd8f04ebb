//! help = "Pulls particles towards a point, at strength / distance^falloff."
//! keys.center = { default = [0, 0, 0], help = "The point's position." }
//! keys.strength = { default = 1, help = "Negative repels." }
//! keys.falloff = { default = 0, help = "The exponent: 0 is constant, 2 is inverse square, and -1 is a spring." }
//! keys.radius = { default = inf, min = 0, infinite = true, help = "There is no force beyond this distance." }
fn attract(p: Particle, center: vec3f, strength: f32, falloff: f32, radius: f32) -> Force {
  let inward = center - p.position;
  let range = length(inward);
  // The direction is undefined at the centre.
  if range < 1e-6 || range > radius {
    return Force();
  }
  return Force(inward * (strength * pow(range, -1.0 - falloff)), 0.0);
}
