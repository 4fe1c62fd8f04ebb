// Continuous collision detection and response. Each collider returns the time of impact of the particle's move, and the
// earliest contact is resolved first. So the colliders' order does not matter, and nothing tunnels through one on the
// way to another.
#import "lib/effect.wgsl"
#import "sim/collider_motion.wgsl"
#import "sim/manifold.wgsl"

const MAX_CONTACTS = 8u;
// A few ULPs, relative to the coordinates. Shallower penetration is rounding error.
const PENETRATION_EPSILON = 5e-7;
// After a contact, another is an impact only if its normal speed is above this fraction of the relative speed.
const MIN_IMPACT_SINE = 0.25;
// A move that the response shortens to this fraction is cancelled.
const CANCELLED_MOVE_FRACTION = 1e-3;

// What a collider returns. `Contact()` is none.
struct Contact {
  touches: bool,
  // The time of impact, from 0 to 1 along the move.
  share: f32,
  point: vec3f,
  normal: vec3f,
  // The coefficient of restitution.
  bounce: f32,
  friction: f32,
  kill: bool,
  // The surface's velocity at the contact, times `dt`. `point` is in the collider's pose at the end of the move.
  shift: vec3f,
  // For a rotating collider: how far the point was from the line of `shift` at the time of impact.
  arc_offset: vec3f,
  // A triangle has no interior, so nothing would depenetrate a particle that was put behind it.
  is_triangle: bool,
  // A triangle's `point` is on its collision margin. The particle may be this far behind that, and still in front.
  inset: f32,
}

// A resolved contact.
struct Hit {
  happened: bool,
  was_fatal: bool,
  steps_ago: f32,
  point: vec3f,
  normal: vec3f,
  // The particle's incoming velocity.
  velocity: vec3f,
}

var<private> first_impact: Hit;
var<private> last_touch: Hit;

// The fraction of the move's time that remains after the contacts so far.
var<private> remaining_fraction: f32;
// For `obstacle_along`: the look-ahead time, in units of `dt`.
var<private> look_ahead_moves: f32;
var<private> saved_move_start: vec3f;
// Whether `first_contact` includes the walls of modules that otherwise act after integration, such as `bounds`.
var<private> includes_walls: bool;
// Whether it tests only triangles, or everything else.
var<private> only_triangles: bool;
var<private> skips_triangles: bool;
// A mesh collider sets this if a bounce within the move could reach it.
var<private> is_near_triangles: bool;

fn contact_at(toi: f32, point: vec3f, normal: vec3f, bounce: f32, friction: f32, kill: bool) -> Contact {
  return Contact(true, toi, point, normal, bounce, friction, kill, vec3f(), vec3f(), false, 0.0);
}

// A moving collider is tested in its own frame: it stands at its final pose, and the particle's start is moved along
// with it. The generated code calls these two around the collider.
fn enter_collider_frame(p: Particle, motion: ColliderMotion) -> Particle {
  saved_move_start = move_start;
  move_start += motion.shift * remaining_fraction;
  move_start += displacement_about_center(motion, move_start, remaining_fraction);
  var local = p;
  local.position -= motion.shift * look_ahead_moves;
  return local;
}

fn leave_collider_frame(contact: Contact, motion: ColliderMotion) -> Contact {
  move_start = saved_move_start;
  use_step_inputs();
  let since_impact = remaining_fraction * (1.0 - contact.share);
  let tangent = cross(motion.rotation, contact.point - motion.center);
  var moving = contact;
  moving.shift = motion.shift + tangent;
  moving.arc_offset = displacement_about_center(motion, contact.point, -since_impact) + tangent * since_impact;
  return moving;
}

// Ray-sphere intersection, for a sphere at the origin: the time of impact along `path`. It is 0 from inside, and above
// 1 for a miss.
fn share_to_ball(start: vec3f, path: vec3f, radius: f32) -> f32 {
  if dot(start, start) <= radius * radius {
    return 0.0;
  }
  // Works from the line's closest point, which avoids cancellation for a small sphere and a long move.
  let length_squared = max(dot(path, path), 1e-30);
  let nearest = -dot(start, path) / length_squared;
  let closest_point = start + nearest * path;
  let half_chord_squared = radius * radius - dot(closest_point, closest_point);
  return select(nearest - sqrt(max(half_chord_squared, 0.0) / length_squared), 2.0,
    half_chord_squared <= 0.0 || nearest <= 0.0);
}

// A contact counts only if the move ends behind it by more than rounding error. A mesh collider checks that itself.
fn earlier_contact(best: Contact, next: Contact, end: vec3f) -> Contact {
  let epsilon = PENETRATION_EPSILON * dot(abs(end) + abs(next.point), abs(next.normal));
  let is_valid = next.is_triangle || (!only_triangles && dot(next.point - end, next.normal) > epsilon);
  if next.touches && is_valid && (!best.touches || next.share < best.share) {
    return next;
  }
  return best;
}

// A ray cast against the colliders: the first contact on a straight `path` from the particle, which takes `seconds`.
fn obstacle_along(p: Particle, path: vec3f, seconds: f32) -> Contact {
  let start = move_start;
  let steps_ago = clock_steps_ago;
  let site = module_rng_state;
  let saved_includes_walls = includes_walls;
  move_start = p.position;
  remaining_fraction = 0.0;
  look_ahead_moves = seconds / dt;
  includes_walls = true;
  var ahead = p;
  ahead.position += path;
  let contact = first_contact(ahead);
  look_ahead_moves = 0.0;
  move_start = start;
  set_clock(steps_ago);
  module_rng_state = site;
  includes_walls = saved_includes_walls;
  return contact;
}

// The normal speed at impact of a particle that ended its move `depth` behind a surface.
fn impact_speed(depth: f32, speed: f32, acceleration: f32) -> f32 {
  return sqrt(max(speed * speed - 2.0 * acceleration * depth, 0.0));
}

// That particle's position and speed along the inward normal, had it bounced at the time of impact with restitution
// `bounce`. Following the parabola keeps bounces from gaining energy, and lets them end.
fn rebound(depth: f32, speed: f32, acceleration: f32, bounce: f32) -> vec2f {
  let impact = impact_speed(depth, speed, acceleration);
  if speed + impact <= 0.0 || 2.0 * depth > (speed + impact) * dt * 1.01 {
    // It was behind the surface before this move.
    return vec2f(0.0, min(speed, -bounce * speed));
  }
  let since_impact = 2.0 * depth / (speed + impact);
  let penetration = (0.5 * acceleration * since_impact - bounce * impact) * since_impact;
  return select(vec2f(penetration, acceleration * since_impact - bounce * impact), vec2f(), penetration > 0.0);
}

// A contact is an impact, and so an event, if it is faster than one step's acceleration. For a particle that was
// already touching, it must also be steeper than the chords of sliding along a curved surface.
fn record_hit(p: Particle, contact: Contact, relative: vec3f, depth: f32) {
  let speed = -dot(relative, contact.normal);
  let acceleration = -dot(move_acceleration, contact.normal);
  let impact = impact_speed(depth, speed, acceleration);
  let since_impact = min(2.0 * depth / max(speed + impact, 1e-30),
    select(dt, last_touch.steps_ago * STEP_SECONDS, last_touch.happened));
  let was_touching = last_bounce.steps_ago >= 0.0 || last_touch.happened;
  // In a crease, one surface can deflect the whole acceleration into the other.
  let step_speed_gain = select(abs(acceleration), length(move_acceleration), last_touch.happened) * STEP_SECONDS;
  let is_impact = impact > max(step_speed_gain, select(0.0, MIN_IMPACT_SINE * length(relative), was_touching));
  let point = contact.point - contact.shift * (since_impact / dt) + contact.arc_offset;
  last_touch = Hit(true, contact.kill, since_impact * STEPS_PER_SECOND, point, contact.normal,
    p.velocity - move_acceleration * since_impact);
  if !first_impact.happened && (contact.kill || (is_impact && speed > 0.0)) {
    first_impact = last_touch;
  }
}

fn resolve_contact(particle: Particle, contact: Contact, manifold: ptr<function, Manifold>, records_hit: bool) -> Particle {
  var p = particle;
  let inward = -contact.normal;
  let surface_velocity = contact.shift / dt;
  let relative = p.velocity - surface_velocity;
  let depth = dot(p.position - contact.point, inward);
  let speed = dot(relative, inward);
  if records_hit {
    record_hit(p, contact, relative, depth);
  }

  // Resting contacts, which are too slow to bounce, are solved together as a manifold. Deep penetrations are excluded,
  // since their planes may meet far away.
  let is_embedded = !contact.is_triangle
    && dot(move_start + contact.shift * remaining_fraction - contact.point, inward) > 0.5 * depth;
  let is_resting = HAS_CREASES && contact.bounce * speed <= 2.0 * length(move_acceleration) * STEP_SECONDS
    && !is_embedded;
  let is_single_contact = !is_resting || all((*manifold).normals[0] == vec3f());
  if is_single_contact {
    *manifold = Manifold();
    (*manifold).position = p.position;
    (*manifold).velocity = p.velocity;
  }
  if is_resting {
    add_plane(manifold, contact.point, contact.normal, surface_velocity, contact.friction);
  }
  if !is_single_contact {
    return solve_manifold(manifold, p, surface_velocity);
  }

  let after = rebound(depth, speed, dot(move_acceleration, inward), contact.bounce);
  let correction = depth - after.x;
  let normal_impulse = speed - after.y;
  // Friction has acted for as long as the normal impulse has.
  let friction_impulse = coulomb_friction(relative - speed * inward, contact.friction * max(normal_impulse, 0.0));
  p.position += contact.normal * correction - friction_impulse * min(correction / max(normal_impulse, 1e-30), dt);
  p.velocity += contact.normal * normal_impulse - friction_impulse;
  return p;
}

// The position of a particle whose contacts cannot all be resolved. A crushed particle must penetrate something: a
// solid is preferred to a triangle, and a moving collider to a static one.
struct FallbackPosition {
  position: vec3f,
  priority: u32,
}

fn better_fallback(best: FallbackPosition, contact: Contact) -> FallbackPosition {
  let priority = 2u * u32(contact.is_triangle) + u32(all(contact.shift == vec3f()));
  return FallbackPosition(
    select(best.position, contact.point - contact.normal * contact.inset, priority >= best.priority),
    max(priority, best.priority));
}

// Iterates until a pass over all colliders finds no contact. After MAX_CONTACTS the particle is wedged, and stops at
// one of its contacts. A last pass keeps that from being behind a triangle.
fn resolve_collisions(integrated: Particle, records_all_hits: bool) -> Particle {
  var p = integrated;
  remaining_fraction = 1.0;
  var manifold = Manifold();
  var fallback = FallbackPosition();
  var contacts = 0u;
  for (var continues = true; continues;) {
    let contact = first_contact(p);
    continues = contact.touches;
    if contact.touches {
      let free_length = distance(p.position, move_start);
      p = resolve_contact(p, contact, &manifold, records_all_hits || contact.is_triangle || contact.kill);
      remaining_fraction *= 1.0 - contact.share;
      // A start inside a collider is kept, so that the depenetration is tested against the other colliders.
      if contact.share > 0.0 || contact.kill {
        move_start = contact.point - contact.shift * remaining_fraction + contact.arc_offset;
      }
      // Cancelling the move exactly lets a mesh collider skip its next traversal.
      let is_cancelled = contact.is_triangle && contact.share == 0.0
        && distance(p.position, move_start) < CANCELLED_MOVE_FRACTION * free_length;
      fallback = better_fallback(fallback, contact);
      contacts++;
      only_triangles = contacts == MAX_CONTACTS && !contact.kill;
      continues = contacts <= MAX_CONTACTS && !contact.kill;
      p.position = select(select(p.position, move_start, is_cancelled), fallback.position, contacts >= MAX_CONTACTS);
      if contact.kill {
        p.alive = false;
        p.position = move_start;
        p.velocity = vec3f();
      }
    }
  }
  only_triangles = false;
  return p;
}

fn collide(integrated: Particle) -> Particle {
  let start = move_start;
  first_impact = Hit();
  last_touch = Hit();
  is_near_triangles = false;
  let saved_includes_walls = includes_walls;
  var p: Particle;
  // `bounds` acts after collisions, and could put a particle behind a triangle. So one that ends beyond a wall near a
  // mesh repeats its move, with the walls as colliders that cause no events.
  loop {
    p = resolve_collisions(integrated, includes_walls == saved_includes_walls);
    if !is_near_triangles || includes_walls || !p.alive {
      break;
    }
    includes_walls = true;
    skips_triangles = true;
    let wall = first_contact(p);
    skips_triangles = false;
    if !wall.touches {
      break;
    }
    move_start = start;
  }
  includes_walls = saved_includes_walls;
  last_bounce = LastBounce(start, select(-1.0, last_touch.steps_ago, last_touch.happened));
  return p;
}
