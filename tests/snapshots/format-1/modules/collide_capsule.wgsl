//! help = "A solid rod with round ends."
//! anchors = ["start", "end"]
//! keys.start = { default = [0, -0.5, 0], help = "The centre of one end." }
//! keys.end = { default = [0, 0.5, 0], help = "And of the other." }
//! keys.radius = { default = 0.5, min = 0, help = "Of the rod." }
//! keys.bounce = { default = 0, min = 0, help = "The share of its speed into the surface that a particle leaves with." }
//! keys.friction = { default = 0, min = 0, help = "Coulomb's coefficient: at 1, a slope of 45° holds a particle." }
//! keys.kill = { default = false, help = "Particles die where they touch it." }
fn collide_capsule(p: Particle, start: vec3f, end: vec3f, radius: f32, bounce: f32, friction: f32, kill: bool) -> Contact {
  let axis = normalize_or(end - start, vec3f(0.0, 1.0, 0.0));
  let span = distance(start, end);
  let offset = move_start - start;
  let path = p.position - move_start;

  // Seen along the axis, the rod's side is a ball.
  var share = share_to_ball(offset - axis * dot(offset, axis), path - axis * dot(path, axis), radius);
  let height = dot(offset + share * path, axis);
  if height < 0.0 || height > span {
    share = min(share_to_ball(offset, path, radius), share_to_ball(move_start - end, path, radius));
  }
  if share > 1.0 {
    return Contact();
  }
  let place = offset + share * path;
  let spine = axis * clamp(dot(place, axis), 0.0, span);
  let outward = normalize_or(place - spine, frame_around(axis)[0]);
  return contact_at(share, start + spine + radius * outward, outward, bounce, friction, kill);
}
