//! help = "Moves particles round an axis, on exact circles. Forces still move them inward, outward and along it."
//! list = "update"
//! keys.center = { default = [0, 0, 0], help = "Any point on the axis." }
//! keys.axis = { default = [0, 1, 0], help = "They go anticlockwise, seen from this vector's tip; a 2D effect needs [0, 0, 1]." }
//! keys.speed = { default = 90, help = "Degrees a second." }
fn orbit(particle: Particle, center: vec3f, axis: vec3f, speed: f32) -> Particle {
  var p = particle;
  let unit_axis = normalize_or(axis, vec3f(0.0, 1.0, 0.0));
  let offset = p.position - center;
  let height = unit_axis * dot(offset, unit_axis);
  let start = move_start - center;
  let outward = normalize_or(start - unit_axis * dot(start, unit_axis), normalize_or(offset - height, vec3f()));

  // Integration moved it along the tangent. Only the radial and axial parts of that move are kept.
  let rotated = turn_about(unit_axis, radians(speed) * dt) * outward;
  let radial = rotated * dot(offset, outward);
  p.position = center + height + radial;
  p.velocity = unit_axis * dot(p.velocity, unit_axis) + rotated * dot(p.velocity, outward)
    + cross(unit_axis, radial) * radians(speed);
  return p;
}
