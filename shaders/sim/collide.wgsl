// Colliders say where a move first enters them, and the earliest contact is answered first. So their order does not
// matter, and nothing passes through one on the way to another.
#import "lib/effect.wgsl"

const MOST_CONTACTS = 4u;

// What a collider returns. `Contact()` is none.
struct Contact {
  touches: bool,
  // How far along the move it is, from 0 to 1.
  share: f32,
  point: vec3f,
  normal: vec3f,
  bounce: f32,
  friction: f32,
  kill: bool,
}

fn contact_at(share: f32, point: vec3f, normal: vec3f, bounce: f32, friction: f32, kill: bool) -> Contact {
  return Contact(true, share, point, normal, bounce, friction, kill);
}

// A contact counts only if the move ends behind it by more than rounding.
fn earlier_contact(known: Contact, next: Contact, end: vec3f) -> Contact {
  let rounding = 5e-7 * dot(abs(end) + abs(next.point), abs(next.normal));
  if next.touches && dot(next.point - end, next.normal) > rounding && (!known.touches || next.share < known.share) {
    return next;
  }
  return known;
}

// For a particle that ended its move `depth` beyond a wall: its distance and speed outward, had it bounced at the
// instant of impact. Following the parabola there keeps bounces from gaining energy, and lets them end.
fn rebound(depth: f32, speed: f32, acceleration: f32, bounce: f32) -> vec2f {
  let impact = sqrt(max(speed * speed - 2.0 * acceleration * depth, 0.0));
  if speed + impact <= 0.0 || 2.0 * depth > (speed + impact) * dt * 1.01 {
    // It did not get there by this move.
    return vec2f(0.0, min(speed, -bounce * speed));
  }
  let since = 2.0 * depth / (speed + impact);
  let outward = (0.5 * acceleration * since - bounce * impact) * since;
  return select(vec2f(outward, acceleration * since - bounce * impact), vec2f(), outward > 0.0);
}

fn answer_contact(particle: Particle, contact: Contact) -> Particle {
  var p = particle;
  let inward = -contact.normal;
  let depth = dot(p.position - contact.point, inward);
  let speed = dot(p.velocity, inward);
  let after = rebound(depth, speed, dot(move_acceleration, inward), contact.bounce);
  let shift = depth - after.x;
  let push = speed - after.y;

  // Coulomb: friction takes at most its share of the push, and has acted for as long as the push has.
  let sliding = p.velocity - speed * inward;
  let braking = normalize_or(sliding, vec3f()) * min(length(sliding), contact.friction * max(push, 0.0));
  p.position += contact.normal * shift - braking * min(shift / max(push, 1e-30), dt);
  p.velocity += contact.normal * push - braking;
  return p;
}

fn collide(moved: Particle) -> Particle {
  var p = moved;
  for (var i = 0u; i < MOST_CONTACTS; i++) {
    let contact = first_contact(p);
    if !contact.touches {
      return p;
    }
    p = answer_contact(p, contact);
    move_start = contact.point;
    if contact.kill {
      p.alive = false;
      break;
    }
  }
  // It is wedged, or dead.
  p.position = move_start;
  return p;
}
