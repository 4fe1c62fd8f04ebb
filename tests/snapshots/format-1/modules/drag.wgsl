//! help = "Slows particles in proportion to their speed."
//! keys.rate = { default = 1, min = 0, help = "Speed falls as exp(-rate × t)." }
fn drag(p: Particle, rate: f32) -> Force {
  return Force(vec3f(), rate);
}
