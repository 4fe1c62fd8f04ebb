// What cloth and fluid have in common: substeps among colliders, and the way back to the step.
#import "crowd/common.wgsl"
#import "crowd/duty.wgsl"

const STRUCK = 1u;
const STRUCK_DEAD = 2u;

struct Motion {
  position: vec3f,
  velocity: vec3f,
}

fn packed_force(force: Force) -> vec4u {
  return tagged(force.acceleration, bitcast<u32>(force.drag));
}

fn force_in(packed: vec4u) -> Force {
  return Force(xyz_of(packed), bitcast<f32>(packed.w));
}

// For colliders whose keys read attributes. If none does, nothing is loaded.
fn particle_in(item: u32, motion: Motion) -> Particle {
  var p = load_at(roll[in_plane(PLACE_PLANE, item)].w).particle;
  p.position = motion.position;
  p.velocity = motion.velocity;
  return p;
}

fn enter_substep(seconds: f32, substeps_after: u32) {
  dt = seconds;
  move_end_ago = f32(substeps_after) * seconds * STEPS_PER_SECOND;
  set_clock(move_end_ago);
  meets_walls = true;
}

fn forget_touch(item: u32) {
  if HAS_COLLIDERS {
    roll[in_plane(TOUCH_PLANE, item)] = vec4u();
  }
}

// Keeps the step's first impact, unless a later one is fatal.
fn remember_touch(item: u32, touch: Touch) {
  let severity = select(STRUCK, STRUCK_DEAD, touch.was_fatal);
  if roll[in_plane(TOUCH_PLANE, item)].w < severity {
    roll[in_plane(TOUCH_PLANE, item)] = tagged(touch.point, severity);
    roll[in_plane(TOUCH_PLANE + 1u, item)] = tagged(touch.normal, bitcast<u32>(touch.ago + move_end_ago));
    roll[in_plane(TOUCH_PLANE + 2u, item)] = tagged(touch.velocity, 0u);
  }
}

fn recalled_touch(item: u32) -> Touch {
  let place = roll[in_plane(TOUCH_PLANE, item)];
  if place.w == 0u {
    return Touch();
  }
  let facing = roll[in_plane(TOUCH_PLANE + 1u, item)];
  let velocity = xyz_of(roll[in_plane(TOUCH_PLANE + 2u, item)]);
  return Touch(true, place.w == STRUCK_DEAD, bitcast<f32>(facing.w), xyz_of(place), xyz_of(facing), velocity);
}

// A substep's move, once colliders and walls have had their say.
fn collided(item: u32, start: vec3f, moved: Motion, acceleration: vec3f) -> Motion {
  let free = particle_in(item, moved);
  move_start = start;
  move_acceleration = acceleration;
  detour.ago = 0.0;
  let p = collide(free);
  if HAS_COLLIDERS && last_touch.was_fatal {
    remember_touch(item, last_touch);
  } else if HAS_COLLIDERS && first_impact.happened {
    remember_touch(item, first_impact);
  }
  // A collider that gives no number must not take the particle's neighbours with it.
  if !is_finite(sum_of(p.position + p.velocity)) {
    return moved;
  }
  return Motion(p.position, p.velocity);
}

fn write_back(item: u32, motion: Motion) {
  roll[in_plane(PLACE_PLANE, item)] = tagged(motion.position, roll[in_plane(PLACE_PLANE, item)].w);
  roll[in_plane(MOTION_PLANE, item)] = tagged(motion.velocity, roll[in_plane(MOTION_PLANE, item)].w);
}
