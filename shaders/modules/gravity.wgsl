//! help = "Accelerates every particle alike."
//! keys.acceleration = { default = [0, -9.81, 0], help = "Units a second squared." }
fn gravity(p: Particle, acceleration: vec3f) -> Force {
  return Force(acceleration, 0.0);
}
