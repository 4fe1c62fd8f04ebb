//! help = "A solid ball."
//! anchors = ["center"]
//! keys.center = { default = [0, 0, 0], help = "Where it is." }
//! keys.radius = { default = 1, min = 0, help = "Of the ball." }
//! keys.bounce = { default = 0, min = 0, help = "The share of its speed into the surface that a particle leaves with." }
//! keys.friction = { default = 0, min = 0, help = "Coulomb's coefficient: at 1, a slope of 45° holds a particle." }
//! keys.kill = { default = false, help = "Particles die where they touch it." }
fn collide_sphere(p: Particle, center: vec3f, radius: f32, bounce: f32, friction: f32, kill: bool) -> Contact {
  let start = move_start - center;
  let path = p.position - move_start;
  let share = share_to_ball(start, path, radius);
  if share > 1.0 {
    return Contact();
  }
  let outward = normalize_or(start + share * path, vec3f(0.0, 1.0, 0.0));
  return contact_at(share, center + radius * outward, outward, bounce, friction, kill);
}
