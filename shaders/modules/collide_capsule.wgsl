//! help = "A solid capsule: a cylinder with round ends."
//! anchors = ["start", "end"]
//! keys.start = { default = [0, -0.5, 0], help = "The centre of one end." }
//! keys.end = { default = [0, 0.5, 0], help = "The centre of the other end." }
//! keys.radius = { default = 0.5, min = 0, help = "The capsule's radius." }
//! keys.bounce = { default = 0, min = 0, help = "Restitution: the fraction of its speed into the surface that a particle keeps." }
//! keys.friction = { default = 0, min = 0, help = "The Coulomb friction coefficient: at 1, a slope of 45° holds a particle." }
//! keys.kill = { default = false, help = "Particles die where they touch it." }
fn collide_capsule(p: Particle, start: vec3f, end: vec3f, radius: f32, bounce: f32, friction: f32, kill: bool) -> Contact {
  let axis = normalize_or(end - start, vec3f(0.0, 1.0, 0.0));
  let axis_length = distance(start, end);
  let offset = move_start - start;
  let path = p.position - move_start;

  // Projected along the axis, the cylinder test is a sphere test.
  var toi = share_to_ball(offset - axis * dot(offset, axis), path - axis * dot(path, axis), radius);
  let height = dot(offset + toi * path, axis);
  if height < 0.0 || height > axis_length {
    toi = min(share_to_ball(offset, path, radius), share_to_ball(move_start - end, path, radius));
  }
  if toi > 1.0 {
    return Contact();
  }
  let point = offset + toi * path;
  let on_axis = axis * clamp(dot(point, axis), 0.0, axis_length);
  let outward = normalize_or(point - on_axis, frame_around(axis)[0]);
  return contact_at(toi, start + on_axis + radius * outward, outward, bounce, friction, kill);
}
