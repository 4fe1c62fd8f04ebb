// A particle in the simulation's buffer, as it is at the time shown.
#import "lib/block_list.wgsl"
#import "lib/state.wgsl"
#import "lib/thinning.wgsl"
#import "render/view.wgsl"
#extern within_walls

// The share of the particles like this one that are drawn.
var<private> sampled: f32;

// From the space that the particles live in. `v.w` is 1 for a point, and 0 for a direction.
fn to_world(v: vec4f) -> vec3f {
  if LOCAL_SPACE {
    return v * table.rows[instance_index].instance.world_from_local_before;
  }
  return v.xyz;
}

// Sizes go by the instance's longest axis.
fn world_scale() -> f32 {
  if !LOCAL_SPACE {
    return 1.0;
  }
  return longest_axis_of(table.rows[instance_index].instance.world_from_local_before);
}

// Steps back along the velocity; or, past a bounce, along the way that led to it.
fn stepped_back(stored: Stored, lead: f32) -> Particle {
  var p = stored.particle;
  if (HAS_COLLIDERS || HAS_SOLVER) && last_bounce.ago >= 0.0 && lead > last_bounce.ago {
    let bounce = p.position - p.velocity * (last_bounce.ago * STEP_SECONDS);
    let steps = max(min(abs(stored.age_in_steps), 1.0), lead) - last_bounce.ago;
    p.position = mix(bounce, last_bounce.start, (lead - last_bounce.ago) / steps);
    p.velocity = (bounce - last_bounce.start) * (STEPS_PER_SECOND / steps);
  } else {
    p.position -= p.velocity * (lead * STEP_SECONDS);
  }
  return p;
}

// For one that died in the latest step: whether it was still alive `lead` steps before the end of that.
fn had_not_died(stored: Stored, lead: f32, kill_tick: u32) -> bool {
  if stored.age_in_steps == KILLED {
    return false;
  }
  if kill_tick != 0u {
    return lead * f32(KILL_TICKS) > f32(kill_tick - 1u);
  }
  let lifetime = to_steps(stored.particle.lifetime);
  let was_struck_dead = HAS_COLLIDERS && -stored.age_in_steps < lifetime;
  return lead > select(0.0, last_bounce.ago, was_struck_dead) && -stored.age_in_steps - lead < lifetime;
}

// The time shown is up to a step before the particle's state. It is not `alive` if it was not then. `item` counts lanes
// through the list of blocks.
fn interpolated_particle(item: u32) -> Particle {
  let block = block_list.blocks[item / BLOCK_SLOTS];
  let lane = item % BLOCK_SLOTS;
  if lane >= block.filled {
    return Particle();
  }
  enter_instance(block.instance);
  let lead = table.rows[block.instance].instance.lead;
  set_clock(lead);
  var stored = load_particle(block.index * BLOCK_SLOTS + lane, block.side);
  var is_alive = stored.age_in_steps >= 0.0;
  if !is_alive {
    var kill_tick = 0u;
    if MODULES_MAY_KILL {
      let velocity = state[state_index(block.index * BLOCK_SLOTS + lane, block.side) + BLOCK_SLOTS].xyz;
      kill_tick = kill_tick_in(velocity);
      stored.particle.velocity = bitcast<vec3f>(with_kill_tick(velocity, 0u));
    }
    is_alive = had_not_died(stored, lead, kill_tick);
  }
  let age = abs(stored.age_in_steps) - lead;
  var p = stepped_back(stored, lead);
  p.age = age / STEPS_PER_SECOND;
  if lead > 0.0 {
    p = within_walls(p, stored.particle.position);
  }
  p.alive = is_alive && age >= 0.0 && (table.rows[instance_index].instance.flags & (SHOWN | HIDDEN)) == SHOWN;
  sampled = max(view.drawn_share, block.thinning.least_drawn);
  if IS_JOINED {
    sampled = 1.0;
  } else if min(sampled, block.thinning.earlier_share) < 1.0 {
    if can_be_thinned(p) {
      let is_older = abs(stored.age_in_steps) >= block.thinning.since;
      sampled = min(sampled, select(block.thinning.share, block.thinning.earlier_share, is_older));
    }
    p.alive = p.alive && rank() < sampled;
  }
  return p;
}
