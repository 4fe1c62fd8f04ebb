// One particle's step.
#import "lib/assets.wgsl"
#import "lib/spin.wgsl"
#import "lib/state.wgsl"
#import "lib/thinning.wgsl"
#import "sim/collide.wgsl"
#import "sim/collision_depth.wgsl"
#import "sim/emissions.wgsl"
#import "sim/events.wgsl"
#import "sim/integrate.wgsl"
#writes state

@binding(auto) var<storage, read_write> deaths: array<atomic<u32>>;
@binding(auto) var<storage, read_write> segments: array<Segment>;

fn has_finite_motion(p: Particle) -> bool {
  return is_finite(sum_of(p.position + p.velocity));
}

// A particle at the end of its move, without and with what colliders made of that.
struct Move {
  moved: Particle,
  collided: Particle,
}

fn age_after(before: Stored, steps: f32) -> f32 {
  return aged(before.age_in_steps, steps, table.rows[instance_index].instance.step);
}

// Through the last `steps` of the step.
fn integrate_and_collide(before: Stored, steps: f32) -> Move {
  var moved = integrate(before.particle, steps);
  moved.age = age_after(before, steps) / STEPS_PER_SECOND;
  if HAS_COLLIDERS {
    return Move(moved, collide(moved));
  }
  last_bounce.ago = -1.0;
  return Move(moved, moved);
}

fn is_dead(p: Particle) -> bool {
  return !p.alive || p.age >= p.lifetime;
}

struct Kill {
  tick: u32,
  // Its last motion, carried on to the step's end for drawing to step back from: what would have stopped it after its
  // death is left out. Not so if that end is needed for a solver's path, or to place events along a life.
  position: vec3f,
  velocity: vec3f,
}

// Modules run at the end of a step. To find when in it they would first have killed a particle, they are run again along
// its path, by bisection. If they would have done so all along, the cause is one that changes by whole steps, such as a
// param; such deaths are spread over the step, so that the number drawn does not beat with the frame rate.
fn find_kill(trajectory: Trajectory, end: Particle, is_newborn: bool) -> Kill {
  let last = u32(trajectory.steps * f32(KILL_TICKS));
  var kill = Kill(0u, end.position, end.velocity);
  for (var stride = KILL_TICKS; stride > 0u && kill.tick < last; stride /= 2u) {
    let tick = min(kill.tick + stride, last);
    let ago = f32(tick) / f32(KILL_TICKS);
    set_clock(ago);
    let p = after_move(particle_when(trajectory, ago));
    if is_dead(p) {
      kill.tick = tick;
    } else if !HAS_SOLVER && !triggers_through_life() {
      kill.position = p.position + p.velocity * (ago * STEP_SECONDS);
      kill.velocity = p.velocity;
    }
  }
  const SPREAD_SITE = 0x6b696c6cu;
  let spread = select(u32(random_at(SPREAD_SITE) * f32(KILL_TICKS)), KILL_TICKS, is_newborn);
  kill.tick = 1u + select(spread, kill.tick, kill.tick < last);
  return kill;
}

// Runs the remaining modules, and stores the particle in `slot`. `was_at` is its old state's index.
fn finish_step(block: Block, slot: u32, before: Stored, motion: Move, was_at: u32, steps: f32, was_valid: bool) {
  var age = age_after(before, steps);
  let moved = motion.moved;
  var p = after_move(motion.collided);
  if AGE_IS_SET && p.age != moved.age {
    age = max(p.age, 0.0) * STEPS_PER_SECOND;
  }

  // Checked on both sides of the modules, since a clamp can turn NaN into a plausible number.
  let valid = was_valid && has_finite_motion(moved) && has_finite_motion(p)
    && is_finite(age + stored_sum(p)) && !is_nan(p.lifetime);
  let lifetime = to_steps(p.lifetime);
  let was_struck_dead = HAS_COLLIDERS && last_touch.was_fatal;
  let life_was_changed = p.age != moved.age || p.lifetime != moved.lifetime;
  var was_killed = MODULES_MAY_KILL && !was_struck_dead && (!p.alive || (life_was_changed && age >= lifetime));
  if block.thinning.share < 1.0 {
    if can_be_thinned(p) && rank() >= block.thinning.share {
      p.alive = false;
      was_killed = false;
      atomicMax(&emissions[block.instance].longest_thinned, to_count(lifetime) + 1u);
    }
  }
  let at = state_index(slot, block.side);
  if TRIGGER_COUNT != 0u {
    let killed = select(select(0.0, last_touch.ago, was_struck_dead), -1.0, p.alive);
    // A module that cuts a life short does so at the end of the step.
    let overdue = select(age - lifetime, 0.0, life_was_changed);
    let died = min(max(killed, select(-1.0, overdue, age >= lifetime)), steps);
    record_events(Trajectory(before.particle, p, steps, died, valid), was_at, at);
  }
  let dies = !valid || !p.alive || age >= lifetime;
  if dies {
    age = select(KILLED, -age, valid && (p.alive || was_struck_dead || was_killed) && age > 0.0);
    atomicOr(&deaths[slot / 32u], 1u << (slot % 32u));
    atomicAdd(&segments[block.segment].dead, 1u);
    if !valid {
      atomicAdd(&emissions[block.instance].invalid, 1u);
    }
  } else if DEATH_IS_FORESEEN && aged(age, 1.0, table.rows[instance_index].instance.step + 1u) >= lifetime {
    atomicAdd(&segments[block.segment].expiring, 1u);
  }

  let path = Trajectory(before.particle, motion.collided, steps, -1.0, valid);
  if INTEGRATES_SPIN {
    set_clock(0.5 * steps);
    integrate_spins(particle_when(path, 0.5 * steps), steps * STEP_SECONDS);
  }
  store_attributes(p, at);

  // This comes last, since modules can change what is stored.
  var end = Kill(0u, p.position, p.velocity);
  if was_killed && valid {
    end = find_kill(path, p, was_at == NEWBORN);
  }
  let velocity = bitcast<vec3u>(end.velocity);
  state[at] = bitcast<vec4u>(vec4f(end.position, age));
  state[at + BLOCK_SLOTS] = vec4u(select(velocity, with_kill_tick(velocity, end.tick), MODULES_MAY_KILL && dies), p.id);
}
