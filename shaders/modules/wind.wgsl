//! help = "Blows particles along, by drag towards moving air."
//! keys.velocity = { default = [1, 0, 0], help = "The air's velocity." }
//! keys.rate = { default = 1, min = 0, help = "The difference from the air's velocity falls as exp(-rate × t)." }
fn wind(p: Particle, velocity: vec3f, rate: f32) -> Force {
  return Force(velocity * rate, rate);
}
