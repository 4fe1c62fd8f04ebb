//! help = "Boids: particles flock like birds or fish, and steer round colliders and bounds."
//! reach = "radius"
//! keys.radius = { default = 0.5, min = 0, help = "The neighbour search radius. The cost grows with the neighbours within it; 30 is plenty." }
//! keys.speed = { default = 2, min = 0, help = "The cruising speed." }
//! keys.separation = { default = 20, min = 0, help = "The acceleration away from a neighbour at zero distance, in radii a second squared. It fades out at half the radius." }
//! keys.alignment = { default = 3, min = 0, help = "The difference from the neighbours' mean velocity falls as exp(-alignment × t)." }
//! keys.cohesion = { default = 8, min = 0, help = "The acceleration towards the neighbours' centre, per unit of distance from it." }
//! keys.look_ahead = { default = 0.5, min = 0, help = "A particle steers away from what it would hit within this many seconds." }

// Reynolds, "Flocks, Herds, and Schools: A Distributed Behavioral Model", 1987.

// The rate, per second, at which a particle returns to its cruising speed.
const SPEED_RECOVERY_RATE = 2.0;

// Obstacle avoidance: twice the deceleration that would just stop it at the surface, and as much again sideways.
fn avoidance(p: Particle, look_ahead: f32) -> vec3f {
  let obstacle = obstacle_along(p, p.velocity * look_ahead, look_ahead);
  if !obstacle.touches {
    return vec3f();
  }
  let relative = p.velocity - obstacle.shift / dt;
  let approach_speed = max(-dot(relative, obstacle.normal), 0.0);
  let fallback_tangent = normalize_or(cross(obstacle.normal, vec3f(0.0, 0.0, 1.0)), vec3f(1.0, 0.0, 0.0));
  let tangent = normalize_or(relative + obstacle.normal * approach_speed, fallback_tangent);
  // The last term keeps a particle at a grazing angle from sliding along the surface.
  let deceleration = (approach_speed + 0.2 * length(relative)) / max(obstacle.share * look_ahead, 2.0 * STEP_SECONDS);
  return (obstacle.normal + tangent * (approach_speed / max(length(relative), 1e-18))) * deceleration;
}

// Keeps neighbours from steering a particle into an obstacle at its side.
fn clip_steering(p: Particle, steering: vec3f, margin: f32) -> vec3f {
  let obstacle = obstacle_along(p, normalize_or(steering, vec3f()) * margin, 0.0);
  return steering - obstacle.normal * (min(dot(steering, obstacle.normal), 0.0) * 2.0 * (1.0 - obstacle.share));
}

fn flock(p: Particle, radius: f32, speed: f32, separation: f32, alignment: f32, cohesion: f32, look_ahead: f32) -> Force {
  let inverse_radius = 1.0 / max(radius, 1e-18);
  // The direction in which to separate from a coincident neighbour. It keeps a 2D flock in its plane.
  let fallback_direction = random_direction() * vec3f(1.0, 1.0, f32(p.velocity.z != 0.0));
  var total_weight = 0.0;
  var offset_sum = vec3f();
  var velocity_sum = vec3f();
  var repulsion = vec3f();
  for (var near = neighbours(radius); next_neighbour(&near);) {
    let q = near.distance * inverse_radius;
    let weight = (1.0 - q) * near.weight;
    total_weight += weight;
    offset_sum += near.offset * weight;
    velocity_sum += near.velocity * weight;
    let overlap = max(1.0 - 2.0 * q, 0.0);
    repulsion -= normalize_or(near.offset, fallback_direction) * (overlap * overlap * near.weight);
  }
  // Not normalised below a total weight of 1, so that the force is continuous as a neighbour comes into range.
  let inverse_weight = 1.0 / max(total_weight, 1.0);
  // Clamped, so that a dense clump pushes no harder than a ring of close neighbours could.
  let separating = repulsion * (separation * radius / max(0.25 * length(repulsion), 1.0));
  let steering = separating + offset_sum * (cohesion * inverse_weight);
  let cruising = normalize_or(p.velocity, vec3f()) * (speed * SPEED_RECOVERY_RATE) + avoidance(p, look_ahead);
  let alignment_rate = alignment * inverse_weight;
  return Force(clip_steering(p, steering, 0.5 * speed * look_ahead) + cruising + velocity_sum * alignment_rate,
    total_weight * alignment_rate + SPEED_RECOVERY_RATE);
}
