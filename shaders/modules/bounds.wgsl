//! help = "Keeps particles inside a box."
//! list = "update"
//! walls = "wall_crossed"
//! keys.min = { example = "[-2, -2, -2]", infinite = true, help = "The minimum corner; -inf leaves a side open." }
//! keys.max = { example = "[2, 2, 2]", at_least = "min", infinite = true, help = "The maximum corner; inf leaves a side open." }
//! keys.bounce = { default = 0, min = 0, help = "Restitution: the fraction of its speed into a wall that a particle keeps." }

// Clamps and reflects along one axis. Returns the position and the velocity.
fn constrain_axis(low: f32, high: f32, x: f32, speed: f32, acceleration: f32, bounce: f32) -> vec2f {
  if x >= low && x <= high {
    return vec2f(x, speed);
  }
  let side = select(-1.0, 1.0, x > high);
  let wall = select(low, high, x > high);
  let after = side * rebound(side * (x - wall), side * speed, side * acceleration, bounce);
  return vec2f(min(max(wall + after.x, low), high), after.y);
}

fn bounds(particle: Particle, min: vec3f, max: vec3f, bounce: f32) -> Particle {
  var p = particle;
  let x = constrain_axis(min.x, max.x, p.position.x, p.velocity.x, move_acceleration.x, bounce);
  let y = constrain_axis(min.y, max.y, p.position.y, p.velocity.y, move_acceleration.y, bounce);
  let z = constrain_axis(min.z, max.z, p.position.z, p.velocity.z, move_acceleration.z, bounce);
  p.position = vec3f(x[0], y[0], z[0]);
  p.velocity = vec3f(x[1], y[1], z[1]);
  return p;
}

fn wall_crossed(p: Particle, low: vec3f, high: vec3f, bounce: f32) -> Contact {
  let correction = min(max(p.position, low), high) - p.position;
  let inward = largest_axis(abs(correction)) * select(vec3f(1.0), vec3f(-1.0), correction < vec3f());
  let depth = dot(correction, inward);
  let toi = 1.0 - saturate(depth / max(dot(move_start - p.position, inward), 1e-30));
  let point = select(mix(move_start, p.position, toi), select(high, low, inward > vec3f()), inward != vec3f());
  if depth <= 0.0 {
    return Contact();
  }
  return contact_at(toi, point, inward, bounce, 0.0, false);
}
