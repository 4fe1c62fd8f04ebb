// One particle's step. The kernel declares `state`, `gaps`, `deaths`, `segments` and `emissions`.
#import "lib/assets.wgsl"
#import "lib/state.wgsl"
#import "lib/thinning.wgsl"
#import "sim/collide.wgsl"
#import "sim/events.wgsl"
#import "sim/integrate.wgsl"
#import "sim/seen_scene.wgsl"

fn has_finite_motion(p: Particle) -> bool {
  return is_finite(sum_of(p.position + p.velocity));
}

// A particle at the end of its move, without and with what colliders made of that.
struct Flight {
  moved: Particle,
  collided: Particle,
}

// Through the last `steps` of the step.
fn fly(before: Stored, steps: f32) -> Flight {
  var moved = integrate(before.particle, steps);
  moved.age = (before.age_in_steps + steps) / STEPS_PER_SECOND;
  if HAS_COLLIDERS {
    return Flight(moved, collide(moved));
  }
  return Flight(moved, moved);
}

// Runs the remaining modules, and stores the particle in `slot`. `was_at` is its old state's index.
fn land(block: Block, slot: u32, before: Stored, flight: Flight, was_at: u32, steps: f32, was_valid: bool) {
  var age = before.age_in_steps + steps;
  let moved = flight.moved;
  var p = after_move(flight.collided);
  if AGE_IS_SET && p.age != moved.age {
    age = max(p.age, 0.0) * STEPS_PER_SECOND;
  }

  // Checked on both sides of the modules, since a clamp can turn NaN into a plausible number.
  let valid = was_valid && has_finite_motion(moved) && has_finite_motion(p)
    && is_finite(age + stored_sum(p)) && !is_nan(p.lifetime);
  let lifetime = to_steps(p.lifetime);
  if block.thinning.share < 1.0 {
    if can_be_thinned(p) && rank() >= block.thinning.share {
      p.alive = false;
      atomicMax(&emissions[block.instance].longest_thinned, to_count(lifetime) + 1u);
    }
  }
  let at = state_index(slot, block.side);
  let was_struck_dead = HAS_COLLIDERS && last_touch.was_fatal;
  if TRIGGER_COUNT != 0u {
    let killed = select(select(0.0, last_touch.ago, was_struck_dead), -1.0, p.alive);
    // A module that cuts a life short does so at the end of the step.
    let overdue = select(age - lifetime, 0.0, p.age != moved.age || p.lifetime != moved.lifetime);
    let died = min(max(killed, select(-1.0, overdue, age >= lifetime)), steps);
    note_events(Passage(before.particle, p, steps, died, valid), was_at, at);
  }
  if !valid || !p.alive || age >= lifetime {
    age = select(KILLED, -age, valid && (p.alive || was_struck_dead) && age > 0.0);
    atomicOr(&deaths[slot / 32u], 1u << (slot % 32u));
    atomicAdd(&segments[block.segment].dead, 1u);
    if !valid {
      atomicAdd(&emissions[block.instance].invalid, 1u);
    }
  } else if DEATH_IS_FORESEEN && age + 1.0 >= lifetime {
    atomicAdd(&segments[block.segment].expiring, 1u);
  }

  state[at] = bitcast<vec4u>(vec4f(p.position, age));
  state[at + BLOCK_SLOTS] = vec4u(bitcast<vec3u>(p.velocity), p.id);
  store_attributes(p, at);
}
