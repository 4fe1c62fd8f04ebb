//! help = "Pulls particles to a point, as a damped spring does. For the spawn position, give the emitter the attribute home = \"p.position\", and write to = \"p.home\"."
//! keys.to = { default = [0, 0, 0], help = "The rest position." }
//! keys.frequency = { default = 1, min = 0, help = "Oscillations a second. It is limited to a quarter of the step rate, to stay stable." }
//! keys.damping = { default = 0.3, min = 0, help = "The damping ratio: 0 oscillates for ever, and 1 is critically damped." }
fn spring(p: Particle, to: vec3f, frequency: f32, damping: f32) -> Force {
  let omega = TAU * min(frequency, 0.25 * STEPS_PER_SECOND);
  return Force((to - p.position) * (omega * omega), 2.0 * damping * omega);
}
