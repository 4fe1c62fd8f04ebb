//! help = "Pulls particles to a point, as a damped spring does. For the birthplace, give the emitter the attribute home = \"p.position\", and write to = \"p.home\"."
//! keys.to = { default = [0, 0, 0], help = "Where it is." }
//! keys.frequency = { default = 1, min = 0, help = "Swings a second. It is held to a quarter of the steps, beyond which they could not follow." }
//! keys.damping = { default = 0.3, min = 0, help = "0 swings for ever; 1 arrives soonest without overshooting." }
fn spring(p: Particle, to: vec3f, frequency: f32, damping: f32) -> Force {
  let pace = TAU * min(frequency, 0.25 * STEPS_PER_SECOND);
  return Force((to - p.position) * (pace * pace), 2.0 * damping * pace);
}
