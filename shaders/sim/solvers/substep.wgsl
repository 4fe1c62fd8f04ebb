// What solvers have in common: substeps with collisions, and writing the result to the active list.
#import "sim/solvers/common.wgsl"
#writes active_list

const HIT = 1u;
const FATAL_HIT = 2u;

struct Motion {
  position: vec3f,
  velocity: vec3f,
}

fn pack_force(force: Force) -> vec4u {
  return pack_xyzw(force.acceleration, bitcast<u32>(force.drag));
}

fn unpack_force(packed: vec4u) -> Force {
  return Force(unpack_xyz(packed), bitcast<f32>(packed.w));
}

// For colliders whose keys read attributes. If none does, nothing is loaded.
fn particle_with(item: u32, motion: Motion) -> Particle {
  var p = load_at(active_list[plane_index(POSITION_PLANE, item)].w).particle;
  p.position = motion.position;
  p.velocity = motion.velocity;
  return p;
}

fn enter_substep(seconds: f32, substeps_after: u32) {
  dt = seconds;
  move_end_steps_ago = f32(substeps_after) * seconds * STEPS_PER_SECOND;
  set_clock(move_end_steps_ago);
  includes_walls = true;
}

fn clear_hit(item: u32) {
  if HAS_COLLIDERS {
    active_list[plane_index(HIT_PLANE, item)] = vec4u();
  }
}

// Keeps the step's first impact, unless a later one is fatal.
fn store_hit(item: u32, hit: Hit) {
  let severity = select(HIT, FATAL_HIT, hit.was_fatal);
  if active_list[plane_index(HIT_PLANE, item)].w < severity {
    active_list[plane_index(HIT_PLANE, item)] = pack_xyzw(hit.point, severity);
    active_list[plane_index(HIT_PLANE + 1u, item)] = pack_xyzw(hit.normal, bitcast<u32>(hit.steps_ago + move_end_steps_ago));
    active_list[plane_index(HIT_PLANE + 2u, item)] = pack_xyzw(hit.velocity, 0u);
  }
}

fn load_hit(item: u32) -> Hit {
  let point = active_list[plane_index(HIT_PLANE, item)];
  if point.w == 0u {
    return Hit();
  }
  let normal = active_list[plane_index(HIT_PLANE + 1u, item)];
  let velocity = unpack_xyz(active_list[plane_index(HIT_PLANE + 2u, item)]);
  return Hit(true, point.w == FATAL_HIT, bitcast<f32>(normal.w), unpack_xyz(point), unpack_xyz(normal), velocity);
}

// A substep's move, after collisions with colliders and walls.
fn collided(item: u32, start: vec3f, moved: Motion, acceleration: vec3f) -> Motion {
  let free = particle_with(item, moved);
  move_start = start;
  move_acceleration = acceleration;
  last_bounce.steps_ago = 0.0;
  let p = collide(free);
  if HAS_COLLIDERS && last_touch.was_fatal {
    store_hit(item, last_touch);
  } else if HAS_COLLIDERS && first_impact.happened {
    store_hit(item, first_impact);
  }
  // A NaN from a collider must not spread to the particle's neighbours.
  if !is_finite(sum_of(p.position + p.velocity)) {
    return moved;
  }
  return Motion(p.position, p.velocity);
}

fn write_back(item: u32, motion: Motion) {
  active_list[plane_index(POSITION_PLANE, item)] = pack_xyzw(motion.position,
    active_list[plane_index(POSITION_PLANE, item)].w);
  active_list[plane_index(VELOCITY_PLANE, item)] = pack_xyzw(motion.velocity,
    active_list[plane_index(VELOCITY_PLANE, item)].w);
}
