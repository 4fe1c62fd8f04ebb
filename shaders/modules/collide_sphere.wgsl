//! help = "A solid ball."
//! keys.center = { default = [0, 0, 0], help = "In world space." }
//! keys.radius = { default = 1, min = 0, help = "Of the ball." }
//! keys.bounce = { default = 0, min = 0, help = "The share of its speed into the surface that a particle leaves with." }
//! keys.friction = { default = 0, min = 0, help = "Coulomb's coefficient: at 1, a slope of 45° holds a particle." }
//! keys.kill = { default = false, help = "Particles die where they touch it." }
fn collide_sphere(p: Particle, center: vec3f, radius: f32, bounce: f32, friction: f32, kill: bool) -> Contact {
  let start = move_start - center;
  let path = p.position - move_start;
  var share = 0.0;
  if dot(start, start) > radius * radius {
    // From the nearest point of the line, which stays precise for a small ball and a long move.
    let length_squared = max(dot(path, path), 1e-30);
    let nearest = -dot(start, path) / length_squared;
    let miss = start + nearest * path;
    let room = radius * radius - dot(miss, miss);
    share = nearest - sqrt(max(room, 0.0) / length_squared);
    if room <= 0.0 || nearest <= 0.0 || share > 1.0 {
      return Contact();
    }
  }
  let outward = normalize_or(start + share * path, vec3f(0.0, 1.0, 0.0));
  return contact_at(share, center + radius * outward, outward, bounce, friction, kill);
}
