//! help = "Carries particles round a line, on exact circles. Forces still move them inward, outward and along it."
//! list = "update"
//! keys.center = { default = [0, 0, 0], help = "Any point on the line." }
//! keys.axis = { default = [0, 1, 0], help = "They go anticlockwise, seen from here; a 2D effect wants [0, 0, 1]." }
//! keys.speed = { default = 90, help = "Degrees a second." }
fn orbit(particle: Particle, center: vec3f, axis: vec3f, speed: f32) -> Particle {
  var p = particle;
  let pole = normalize_or(axis, vec3f(0.0, 1.0, 0.0));
  let offset = p.position - center;
  let height = pole * dot(offset, pole);
  let start = move_start - center;
  let outward = normalize_or(start - pole * dot(start, pole), normalize_or(offset - height, vec3f()));

  // The move went off along the tangent, and only its outward part is kept.
  let turned = turn_about(pole, radians(speed) * dt) * outward;
  let arm = turned * dot(offset, outward);
  p.position = center + height + arm;
  p.velocity = pole * dot(p.velocity, pole) + turned * dot(p.velocity, outward) + cross(pole, arm) * radians(speed);
  return p;
}
