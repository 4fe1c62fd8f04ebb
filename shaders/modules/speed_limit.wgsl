//! help = "Clamps particles' speed."
//! list = "update"
//! keys.max = { min = 0, infinite = true, help = "Units a second." }
fn speed_limit(particle: Particle, max: f32) -> Particle {
  var p = particle;
  let speed = length(p.velocity);
  if speed <= max {
    return p;
  }
  p.velocity *= max / speed;
  // This step's displacement is clamped too.
  let moved = distance(p.position, move_start);
  if moved > max * dt {
    p.position = move_start + (p.position - move_start) * (max * dt / moved);
  }
  return p;
}
