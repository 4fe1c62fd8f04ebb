//! help = "Particles fly together, as birds or fish do, and steer round colliders and bounds."
//! reach = "radius"
//! keys.radius = { default = 0.5, min = 0, help = "How far each sees. Time follows the number within it; 30 is plenty." }
//! keys.speed = { default = 2, min = 0, help = "The speed that each keeps to." }
//! keys.separation = { default = 20, min = 0, help = "The acceleration away from another that touches it, in radii a second squared. It fades out at half the radius." }
//! keys.alignment = { default = 3, min = 0, help = "The difference from their mean velocity falls as exp(-alignment × t)." }
//! keys.cohesion = { default = 8, min = 0, help = "The acceleration towards their middle, for each unit that that is away." }
//! keys.look_ahead = { default = 0.5, min = 0, help = "It turns from what it would hit within this many seconds." }

// Reynolds, "Flocks, Herds, and Schools", 1987.

// How quickly it comes back to its speed.
const EAGERNESS = 2.0;

// Twice the braking that would just stop it at the surface, and as much again to slip past.
fn avoidance(p: Particle, look_ahead: f32) -> vec3f {
  let obstacle = obstacle_along(p, p.velocity * look_ahead, look_ahead);
  if !obstacle.touches {
    return vec3f();
  }
  let relative = p.velocity - obstacle.shift / dt;
  let closing = max(-dot(relative, obstacle.normal), 0.0);
  let head_on = normalize_or(cross(obstacle.normal, vec3f(0.0, 0.0, 1.0)), vec3f(1.0, 0.0, 0.0));
  let past = normalize_or(relative + obstacle.normal * closing, head_on);
  // The last term keeps one that only grazes from sliding along the surface.
  let urgency = (closing + 0.2 * length(relative)) / max(obstacle.share * look_ahead, 2.0 * STEP_SECONDS);
  return (obstacle.normal + past * (closing / max(length(relative), 1e-18))) * urgency;
}

// The others cannot push it into an obstacle at its side.
fn shielded(p: Particle, urge: vec3f, margin: f32) -> vec3f {
  let obstacle = obstacle_along(p, normalize_or(urge, vec3f()) * margin, 0.0);
  return urge - obstacle.normal * (min(dot(urge, obstacle.normal), 0.0) * 2.0 * (1.0 - obstacle.share));
}

fn flock(p: Particle, radius: f32, speed: f32, separation: f32, alignment: f32, cohesion: f32, look_ahead: f32) -> Force {
  let per_radius = 1.0 / max(radius, 1e-18);
  // Its way out from others at the very same place. A flat flock stays flat.
  let own_side = random_direction() * vec3f(1.0, 1.0, f32(p.velocity.z != 0.0));
  var company = 0.0;
  var middle = vec3f();
  var heading = vec3f();
  var press = vec3f();
  for (var near = neighbours(radius); next_neighbour(&near);) {
    let apart = near.distance * per_radius;
    let regard = (1.0 - apart) * near.weight;
    company += regard;
    middle += near.offset * regard;
    heading += near.velocity * regard;
    let overlap = max(1.0 - 2.0 * apart, 0.0);
    press -= normalize_or(near.offset, own_side) * (overlap * overlap * near.weight);
  }
  // One faint neighbour counts for little, so nothing jerks as it comes into sight.
  let per_company = 1.0 / max(company, 1.0);
  // A pile-up pushes no harder than a ring of close neighbours could.
  let room = press * (separation * radius / max(0.25 * length(press), 1.0));
  let urge = room + middle * (cohesion * per_company);
  let own_way = normalize_or(p.velocity, vec3f()) * (speed * EAGERNESS) + avoidance(p, look_ahead);
  let following = alignment * per_company;
  return Force(shielded(p, urge, 0.5 * speed * look_ahead) + own_way + heading * following, company * following + EAGERNESS);
}
