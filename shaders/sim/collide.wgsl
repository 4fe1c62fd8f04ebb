// Colliders say where a move first enters them, and the earliest contact is answered first. So their order does not
// matter, and nothing passes through one on the way to another.
#import "lib/effect.wgsl"
#import "sim/collider_motion.wgsl"
#import "sim/manifold.wgsl"

const MAX_CONTACTS = 8u;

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
  // The surface's velocity there, times `dt`. The point is where it has arrived.
  shift: vec3f,
  // If it turns: how far off the line of `shift` the point was when it was touched.
  swerve: vec3f,
  // A triangle has no inside, so nothing would bring back a particle that was put behind it.
  is_triangle: bool,
  // A triangle's point is on its collision margin. The particle may be this far behind that, and still in front.
  inset: f32,
}

// A contact that has been answered.
struct Hit {
  happened: bool,
  was_fatal: bool,
  ago: f32,
  point: vec3f,
  normal: vec3f,
  // The particle's, as it came in.
  velocity: vec3f,
}

var<private> first_impact: Hit;
var<private> last_touch: Hit;

// The share of the move's time that is left after the contacts so far.
var<private> move_left: f32;
// For a look ahead: how many moves from now its path ends.
var<private> moves_ahead: f32;
var<private> unshifted_start: vec3f;
// Whether `first_contact` also counts the walls of modules that otherwise act after the move, as `bounds` does.
var<private> includes_walls: bool;
// Whether it counts nothing but triangles, or all but them.
var<private> only_triangles: bool;
var<private> skips_triangles: bool;
// A mesh sets this if a bounce within the move could reach it.
var<private> is_near_triangles: bool;

fn contact_at(share: f32, point: vec3f, normal: vec3f, bounce: f32, friction: f32, kill: bool) -> Contact {
  return Contact(true, share, point, normal, bounce, friction, kill, vec3f(), vec3f(), false, 0.0);
}

// A collider that moves is met as if it had stood where it arrives, and the particle's start had been carried along with
// it. The generated code brackets its call with these two.
fn enter_collider_frame(p: Particle, travel: ColliderMotion) -> Particle {
  unshifted_start = move_start;
  move_start += travel.shift * move_left;
  move_start += swing(travel, move_start, move_left);
  var riding = p;
  riding.position -= travel.shift * moves_ahead;
  return riding;
}

fn leave_collider_frame(contact: Contact, travel: ColliderMotion) -> Contact {
  move_start = unshifted_start;
  hold_inputs();
  let since = move_left * (1.0 - contact.share);
  let tangent = cross(travel.spin, contact.point - travel.center);
  var moving = contact;
  moving.shift = travel.shift + tangent;
  moving.swerve = swing(travel, contact.point, -since) + tangent * since;
  return moving;
}

// How far along `path` a ball about the origin is entered: 0 from inside it, and above 1 if it is missed.
fn share_to_ball(start: vec3f, path: vec3f, radius: f32) -> f32 {
  if dot(start, start) <= radius * radius {
    return 0.0;
  }
  // From the nearest point of the line, which stays precise for a small ball and a long move.
  let length_squared = max(dot(path, path), 1e-30);
  let nearest = -dot(start, path) / length_squared;
  let miss = start + nearest * path;
  let room = radius * radius - dot(miss, miss);
  return select(nearest - sqrt(max(room, 0.0) / length_squared), 2.0, room <= 0.0 || nearest <= 0.0);
}

// A contact counts only if the move ends behind it by more than rounding. A mesh has seen to that itself.
fn earlier_contact(known: Contact, next: Contact, end: vec3f) -> Contact {
  let rounding = 5e-7 * dot(abs(end) + abs(next.point), abs(next.normal));
  let counts = next.is_triangle || (!only_triangles && dot(next.point - end, next.normal) > rounding);
  if next.touches && counts && (!known.touches || next.share < known.share) {
    return next;
  }
  return known;
}

// What a particle would meet first on a straight path from where it is, which takes `seconds`.
fn obstacle_along(p: Particle, path: vec3f, seconds: f32) -> Contact {
  let start = move_start;
  let ago = clock_ago;
  let site = module_site;
  let included_walls = includes_walls;
  move_start = p.position;
  move_left = 0.0;
  moves_ahead = seconds / dt;
  includes_walls = true;
  var ahead = p;
  ahead.position += path;
  let contact = first_contact(ahead);
  moves_ahead = 0.0;
  move_start = start;
  set_clock(ago);
  module_site = site;
  includes_walls = included_walls;
  return contact;
}

// For a particle that ended its move `depth` beyond a wall: its speed as it crossed.
fn impact_speed(depth: f32, speed: f32, acceleration: f32) -> f32 {
  return sqrt(max(speed * speed - 2.0 * acceleration * depth, 0.0));
}

// Likewise its distance and speed outward, had it bounced at the instant of impact.
// Following the parabola there keeps bounces from gaining energy, and lets them end.
fn rebound(depth: f32, speed: f32, acceleration: f32, bounce: f32) -> vec2f {
  let impact = impact_speed(depth, speed, acceleration);
  if speed + impact <= 0.0 || 2.0 * depth > (speed + impact) * dt * 1.01 {
    // It did not get there by this move.
    return vec2f(0.0, min(speed, -bounce * speed));
  }
  let since = 2.0 * depth / (speed + impact);
  let outward = (0.5 * acceleration * since - bounce * impact) * since;
  return select(vec2f(outward, acceleration * since - bounce * impact), vec2f(), outward > 0.0);
}

// An impact is faster than one step's fall. For a particle that touched in the step before, it is also steeper than the
// corners that sliding round a curve cuts.
fn record_hit(p: Particle, contact: Contact, relative: vec3f, depth: f32) {
  let speed = -dot(relative, contact.normal);
  let acceleration = -dot(move_acceleration, contact.normal);
  let impact = impact_speed(depth, speed, acceleration);
  let since = min(2.0 * depth / max(speed + impact, 1e-30), select(dt, last_touch.ago * STEP_SECONDS, last_touch.happened));
  let was_touching = last_bounce.ago >= 0.0 || last_touch.happened;
  // In a crease, one side turns the whole fall against the other.
  let fall = select(abs(acceleration), length(move_acceleration), last_touch.happened) * STEP_SECONDS;
  let is_impact = impact > max(fall, select(0.0, 0.25 * length(relative), was_touching));
  let point = contact.point - contact.shift * (since / dt) + contact.swerve;
  last_touch = Hit(true, contact.kill, since * STEPS_PER_SECOND, point, contact.normal, p.velocity - move_acceleration * since);
  if !first_impact.happened && (contact.kill || (is_impact && speed > 0.0)) {
    first_impact = last_touch;
  }
}

fn resolve_contact(particle: Particle, contact: Contact, manifold: ptr<function, Manifold>, is_noted: bool) -> Particle {
  var p = particle;
  let inward = -contact.normal;
  let surface_velocity = contact.shift / dt;
  let relative = p.velocity - surface_velocity;
  let depth = dot(p.position - contact.point, inward);
  let speed = dot(relative, inward);
  if is_noted {
    record_hit(p, contact, relative, depth);
  }

  // Contacts that are too slow to bounce are solved together. Not so one that pushes a particle out from deep inside:
  // the planes of two such may meet far away.
  let is_embedded = !contact.is_triangle && dot(move_start + contact.shift * move_left - contact.point, inward) > 0.5 * depth;
  let is_resting = HAS_CREASES && contact.bounce * speed <= 2.0 * length(move_acceleration) * STEP_SECONDS && !is_embedded;
  let is_alone = !is_resting || all((*manifold).normals[0] == vec3f());
  if is_alone {
    *manifold = Manifold();
    (*manifold).position = p.position;
    (*manifold).velocity = p.velocity;
  }
  if is_resting {
    add_plane(manifold, contact.point, contact.normal, surface_velocity, contact.friction);
  }
  if !is_alone {
    return solve_manifold(manifold, p, surface_velocity);
  }

  let after = rebound(depth, speed, dot(move_acceleration, inward), contact.bounce);
  let lift = depth - after.x;
  let push = speed - after.y;
  // Friction has acted for as long as the push has.
  let braking = coulomb_braking(relative - speed * inward, contact.friction * max(push, 0.0));
  p.position += contact.normal * lift - braking * min(lift / max(push, 1e-30), dt);
  p.velocity += contact.normal * push - braking;
  return p;
}

// Where a particle stops if it is wedged. One that is crushed must enter something: a solid sooner than a triangle, and
// what moves sooner than what does not.
struct Stop {
  position: vec3f,
  priority: u32,
}

fn better_stop(known: Stop, contact: Contact) -> Stop {
  let priority = 2u * u32(contact.is_triangle) + u32(all(contact.shift == vec3f()));
  return Stop(select(known.position, contact.point - contact.normal * contact.inset, priority >= known.priority), max(priority, known.priority));
}

// A particle ends where a pass over all the colliders finds the way clear. If the contacts run out first, it is wedged,
// and stops at one of them. A last pass keeps that from being behind a triangle.
fn resolve_collisions(moved: Particle, notes_all: bool) -> Particle {
  var p = moved;
  move_left = 1.0;
  var manifold = Manifold();
  var stop = Stop();
  var contacts = 0u;
  for (var goes_on = true; goes_on;) {
    let contact = first_contact(p);
    goes_on = contact.touches;
    if contact.touches {
      let free_length = distance(p.position, move_start);
      p = resolve_contact(p, contact, &manifold, notes_all || contact.is_triangle || contact.kill);
      move_left *= 1.0 - contact.share;
      // A start inside a collider stays, so that the way out is tested against the others.
      if contact.share > 0.0 || contact.kill {
        move_start = contact.point - contact.shift * move_left + contact.swerve;
      }
      // A move that is undone but for rounding is undone exactly, which spares a mesh its next search.
      let is_held_still = contact.is_triangle && contact.share == 0.0 && distance(p.position, move_start) < 1e-3 * free_length;
      stop = better_stop(stop, contact);
      contacts++;
      only_triangles = contacts == MAX_CONTACTS && !contact.kill;
      goes_on = contacts <= MAX_CONTACTS && !contact.kill;
      p.position = select(select(p.position, move_start, is_held_still), stop.position, contacts >= MAX_CONTACTS);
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

fn collide(moved: Particle) -> Particle {
  let start = move_start;
  first_impact = Hit();
  last_touch = Hit();
  is_near_triangles = false;
  let included_walls = includes_walls;
  var p: Particle;
  // `bounds` acts after the move, and could put a particle behind a triangle. So one that ends beyond a wall near a mesh
  // makes its move again, with the walls as colliders that cause no events.
  loop {
    p = resolve_collisions(moved, includes_walls == included_walls);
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
  includes_walls = included_walls;
  last_bounce = LastBounce(start, select(-1.0, last_touch.ago, last_touch.happened));
  return p;
}
