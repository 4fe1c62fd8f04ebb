//! help = "Pulls particles towards a point, at strength / distance^falloff."
//! keys.center = { default = [0, 0, 0], help = "Where it is." }
//! keys.strength = { default = 1, help = "Negative repels." }
//! keys.falloff = { default = 0, help = "0 is the same everywhere, 2 is like a planet, -1 like a spring." }
//! keys.radius = { default = inf, min = 0, infinite = true, help = "Nothing is felt beyond this distance." }
fn attract(p: Particle, center: vec3f, strength: f32, falloff: f32, radius: f32) -> Force {
  let inward = center - p.position;
  let apart = length(inward);
  // On the centre itself there is no direction to pull in.
  if apart < 1e-6 || apart > radius {
    return Force();
  }
  return Force(inward * (strength * pow(apart, -1.0 - falloff)), 0.0);
}
