// Render interpolation: loads a particle and rewinds it from the end of the latest fixed step to the display time.
#import "lib/block_list.wgsl"
#import "lib/state.wgsl"
#import "lib/thinning.wgsl"
#import "render/visibility.wgsl"
#extern place_on_strand
#extern within_walls

// The fraction of particles like the one just loaded that thinning leaves to be drawn.
var<private> drawn_fraction: f32;
// Particles outside the view's depth range still cast shadows and light.
var<private> ignores_depth_range: bool;

// From simulation space. `v.w` is 1 for the position of the particle just loaded, and 0 for a direction.
fn to_world(v: vec4f) -> vec3f {
  if LOCAL_SPACE {
    let world_from_local = table.rows[instance_index].instance.world_from_local_before;
    return vec4f(v.xyz, 0.0) * world_from_local + (vec4f(0.0, 0.0, 0.0, 1.0) * world_from_local - view.origin) * v.w;
  }
  return select(v.xyz, relative_position(v.xyz) + (storage_origin() - view.origin), v.w != 0.0);
}

fn is_in_drawn_range(world: vec3f) -> bool {
  let depth = dot(world, view.forward);
  return depth >= view.depth_range.x && depth < view.depth_range.y;
}

// Under non-uniform scale, sizes follow the instance's longest axis.
fn world_scale() -> f32 {
  if !LOCAL_SPACE {
    return 1.0;
  }
  return max_scale_of(table.rows[instance_index].instance.world_from_local_before);
}

// Rewinds by `steps_ahead` steps along the velocity; or, past a bounce, along the path that led to it.
fn rewind_particle(stored: StoredParticle, steps_ahead: f32) -> Particle {
  var p = stored.particle;
  if (HAS_COLLIDERS || HAS_SOLVER) && last_bounce.steps_ago >= 0.0 && steps_ahead > last_bounce.steps_ago {
    let bounce = p.position - p.velocity * (last_bounce.steps_ago * STEP_SECONDS);
    let steps = max(min(abs(stored.age_in_steps), 1.0), steps_ahead) - last_bounce.steps_ago;
    p.position = mix(bounce, last_bounce.start, (steps_ahead - last_bounce.steps_ago) / steps);
    p.velocity = (bounce - last_bounce.start) * (STEPS_PER_SECOND / steps);
  } else {
    p.position = displaced(p.position, -p.velocity * (steps_ahead * STEP_SECONDS));
  }
  return p;
}

// For a particle that died in the latest step: whether it was alive `steps_ahead` steps before that step's end.
fn was_still_alive(stored: StoredParticle, steps_ahead: f32, kill_tick: u32) -> bool {
  if stored.age_in_steps == KILLED {
    return false;
  }
  if kill_tick != 0u {
    return steps_ahead * f32(KILL_TICKS) > f32(kill_tick - 1u);
  }
  let lifetime = to_steps(stored.particle.lifetime);
  let was_killed_by_collision = HAS_COLLIDERS && -stored.age_in_steps < lifetime;
  return steps_ahead > select(0.0, last_bounce.steps_ago, was_killed_by_collision) && -stored.age_in_steps - steps_ahead < lifetime;
}

// The particle at the display time, which is up to a step before its stored state; `alive` is as of then. `item` is its
// block's index in the block list * BLOCK_SLOTS + its lane.
fn interpolated_particle(item: u32) -> Particle {
  let block = block_list.blocks[item / BLOCK_SLOTS];
  let lane = item % BLOCK_SLOTS;
  if lane >= block.filled {
    return Particle();
  }
  enter_instance(block.instance);
  let steps_ahead = table.rows[block.instance].instance.steps_ahead;
  set_clock(steps_ahead);
  var stored = load_particle(block.index * BLOCK_SLOTS + lane, block.side);
  if CAN_REST {
    stored = aged_by(stored, block.rested_steps);
  }
  var is_alive = stored.age_in_steps >= 0.0;
  if !is_alive {
    var kill_tick = 0u;
    if MODULES_MAY_KILL {
      let velocity = state[state_index(block.index * BLOCK_SLOTS + lane, block.side) + BLOCK_SLOTS].xyz;
      kill_tick = kill_tick_in(velocity);
      stored.particle.velocity = bitcast<vec3f>(with_kill_tick(velocity, 0u));
    }
    is_alive = was_still_alive(stored, steps_ahead, kill_tick);
  }
  let age = abs(stored.age_in_steps) - steps_ahead;
  var p = rewind_particle(stored, steps_ahead);
  p.age = age / STEPS_PER_SECOND;
  if steps_ahead > 0.0 {
    p = within_walls(p, stored.particle.position);
  }
  // A beam's ends follow the inputs of the time shown, and its shape jumps, so it is not interpolated.
  p = place_on_strand(p);
  // Ribbons and sheets are divided by their segments and quads.
  let is_in_range = IS_RIBBON || IS_SHEET || ignores_depth_range || is_in_drawn_range(to_world(vec4f(p.position, 1.0)));
  p.alive = is_alive && age >= 0.0 && is_in_range && is_shown(table.rows[instance_index].instance);
  drawn_fraction = max(view.drawn_share, block.thinning.min_drawn_fraction);
  if IS_JOINED {
    drawn_fraction = 1.0;
  } else if min(drawn_fraction, block.thinning.previous_fraction) < 1.0 {
    if can_be_thinned(p) {
      let is_older = abs(stored.age_in_steps) >= block.thinning.fraction_age;
      drawn_fraction = min(drawn_fraction, select(block.thinning.fraction, block.thinning.previous_fraction, is_older));
    }
    p.alive = p.alive && thinning_rank() < drawn_fraction;
  }
  return p;
}
