// One particle's step: integration, collision, the remaining modules, death, events and storage.
#import "lib/mesh_assets.wgsl"
#import "lib/segments.wgsl"
#import "lib/spin.wgsl"
#import "lib/state.wgsl"
#import "lib/thinning.wgsl"
#import "sim/bounds.wgsl"
#import "sim/collision_depth.wgsl"
#import "sim/compaction.wgsl"
#import "sim/emissions.wgsl"
#import "sim/events.wgsl"
#import "sim/integrate.wgsl"
#import "sim/world_colliders.wgsl"
#extern morph_step
#writes state

@binding(auto) var<storage, read_write> deaths: array<atomic<u32>>;

fn has_finite_motion(p: Particle) -> bool {
  return is_finite(sum_of(p.position + p.velocity));
}

// A particle after integration, before and after collision response.
struct Move {
  integrated: Particle,
  collided: Particle,
}

fn age_after(before: StoredParticle, steps: f32) -> f32 {
  return advance_age(before.age_in_steps, steps, table.rows[instance_index].instance.step);
}

// Advances through the last `steps` of the step.
fn integrate_and_collide(before: StoredParticle, steps: f32) -> Move {
  var integrated = integrate(before.particle, steps);
  integrated.age = age_after(before, steps) / STEPS_PER_SECOND;
  if HAS_COLLIDERS {
    return Move(integrated, collide(integrated));
  }
  last_bounce.steps_ago = -1.0;
  return Move(integrated, integrated);
}

fn is_dead(p: Particle) -> bool {
  return !p.alive || p.age >= p.lifetime;
}

fn is_filtered_birth(steps_ago: f32) -> bool {
  let window = table.rows[instance_index].instance.birth_window;
  return has_flag(FILTERS_BIRTHS) && (steps_ago > window.x || steps_ago <= window.y);
}

struct Kill {
  tick: u32,
  // Its last motion, extrapolated to the step's end, from where drawing interpolates back. So collisions after its
  // death are ignored. The real end is kept if a solver's path or LIFE events need it.
  position: vec3f,
  velocity: vec3f,
}

// Modules run at the end of a step. The time at which they would first have killed a particle is found by bisection,
// running them again along its trajectory. If they kill it at every time, the cause changes once a step, as a param
// does. Such deaths get a random time, so that the number drawn does not alias with the frame rate.
fn find_kill(trajectory: Trajectory, end: Particle, is_newborn: bool) -> Kill {
  let last = u32(trajectory.steps * f32(KILL_TICKS));
  var kill = Kill(0u, end.position, end.velocity);
  for (var stride = KILL_TICKS; stride > 0u && kill.tick < last; stride /= 2u) {
    let tick = min(kill.tick + stride, last);
    let steps_ago = f32(tick) / f32(KILL_TICKS);
    set_clock(steps_ago);
    let p = after_integration(particle_at_time(trajectory, steps_ago));
    if is_dead(p) {
      kill.tick = tick;
    } else if !HAS_SOLVER && !has_life_trigger() {
      kill.position = p.position + p.velocity * (steps_ago * STEP_SECONDS);
      kill.velocity = p.velocity;
    }
  }
  const SPREAD_SITE = 0x6b696c6cu;
  let random_tick = select(u32(random_at(SPREAD_SITE) * f32(KILL_TICKS)), KILL_TICKS, is_newborn);
  kill.tick = 1u + select(random_tick, kill.tick, kill.tick < last);
  return kill;
}

// Runs the remaining modules, and stores the particle in `slot`. `old_index` is its previous index in `state`. Unless
// `is_valid`, it is dropped with no events.
fn finish_step(block: Block, slot: u32, before: StoredParticle, motion: Move, old_index: u32, steps: f32, is_valid: bool) {
  var age = age_after(before, steps);
  let integrated = motion.integrated;
  var p = after_integration(motion.collided);
  if MODULES_WRITE_AGE && p.age != integrated.age {
    age = max(p.age, 0.0) * STEPS_PER_SECOND;
  }

  let morphed = morph_step(before.particle, p, old_index);
  let start = morphed[0];
  p = morphed[1];

  // Checked before and after the modules, since a clamp can turn NaN into a plausible number.
  let valid = is_valid && has_finite_motion(integrated) && has_finite_motion(p)
    && is_finite(age + stored_sum(p)) && !is_nan(p.lifetime);
  let lifetime = to_steps(p.lifetime);
  let killed_by_collider = HAS_COLLIDERS && last_touch.was_fatal;
  let lifespan_changed = p.age != integrated.age || p.lifetime != integrated.lifetime;
  var was_killed = MODULES_MAY_KILL && !killed_by_collider && (!p.alive || (lifespan_changed && age >= lifetime));
  if block.thinning.fraction < 1.0 {
    if can_be_thinned(p) && thinning_rank() >= block.thinning.fraction {
      p.alive = false;
      was_killed = false;
      atomicMax(&emissions[block.instance].longest_thinned, to_count(lifetime) + 1u);
    }
  }
  let at = state_index(slot, block.side);
  if TRIGGER_COUNT != 0u {
    let kill_steps_ago = select(select(0.0, last_touch.steps_ago, killed_by_collider), -1.0, p.alive);
    // A module that changes the age or lifetime does so at the end of the step.
    let steps_past_lifetime = select(age - lifetime, 0.0, lifespan_changed);
    let death_steps_ago = min(max(kill_steps_ago, select(-1.0, steps_past_lifetime, age >= lifetime)), steps);
    record_events(Trajectory(start, p, steps, death_steps_ago, valid), old_index, at);
  }
  let dies = !valid || !p.alive || age >= lifetime;
  if dies {
    age = select(KILLED, -age, valid && (p.alive || killed_by_collider || was_killed) && age > 0.0);
    atomicOr(&deaths[slot / 32u], 1u << (slot % 32u));
    atomicAdd(&segments[block.segment].dead, 1u);
    if !valid && !(old_index == NEWBORN && is_filtered_birth(steps)) {
      atomicAdd(&emissions[block.instance].invalid, 1u);
    }
  } else if DEATH_IS_PREDICTABLE && advance_age(age, 1.0, table.rows[instance_index].instance.step + 1u) >= lifetime {
    atomicAdd(&segments[block.segment].expiring, 1u);
  }

  let path = Trajectory(before.particle, motion.collided, steps, -1.0, valid);
  if INTEGRATES_SPIN {
    set_clock(0.5 * steps);
    integrate_spins(particle_at_time(path, 0.5 * steps), steps * STEP_SECONDS);
  }
  if !(IN_PLACE && ATTRIBUTES_ARE_FIXED) || old_index == NEWBORN {
    store_attributes(p, at);
  }
  if CAN_REST && valid && any(p.velocity != vec3f()) && atomicLoad(&emissions[block.instance].is_moving) == 0u {
    atomicStore(&emissions[block.instance].is_moving, 1u);
  }
  if age != KILLED && finds_bounds(instance_index) {
    include_in_bounds(start, p, steps);
  }

  // This comes last, since running the modules again can overwrite globals that are stored.
  var end = Kill(0u, p.position, p.velocity);
  if was_killed && valid {
    end = find_kill(path, p, old_index == NEWBORN);
    if MORPHS > 0u {
      end = Kill(end.tick, p.position, p.velocity);
    }
  }
  let velocity = bitcast<vec3u>(end.velocity);
  state[at] = bitcast<vec4u>(vec4f(relative_position(end.position), age));
  state[at + BLOCK_SLOTS] = vec4u(select(velocity, with_kill_tick(velocity, end.tick), MODULES_MAY_KILL && dies), p.id);
}

// `scanned` is as in compaction.wgsl.
fn advance_survivor(block: Block, slot: u32, scanned: vec2u) {
  let old_index = state_index(slot, block.side ^ 1u);
  var stored = load_at(old_index);
  // The first step after a reload may have particles that rested before it.
  if CAN_REST || has_flag(WOKEN) {
    stored = aged_by(stored, segments[block.segment].source_rested_steps);
  }
  // In place, one that was dropped as invalid keeps its slot.
  if select(!has_died(scanned, slot), stored.age_in_steps >= 0.0, IN_PLACE) {
    finish_step(block, slot - deaths_before(scanned, slot), stored, integrate_and_collide(stored, 1.0), old_index, 1.0, true);
  }
}
