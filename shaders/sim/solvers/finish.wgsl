// Ends the step of interacting survivors. Those that query neighbours go in the order of the spatial hash, for coherent
// memory access. `finish_particle` updates `solver_state`.
#import "sim/advance.wgsl"
#import "sim/death_scan.wgsl"
#import "sim/solvers/substep.wgsl"
#extern finish_particle

fn solved_move(item: u32, before: StoredParticle) -> Move {
  var p = before.particle;
  p.position = unpack_xyz(active_list[plane_index(POSITION_PLANE, item)]);
  p.velocity = unpack_xyz(active_list[plane_index(VELOCITY_PLANE, item)]);
  p.age = age_after(before, 1.0) / STEPS_PER_SECOND;
  finish_particle(item, before.particle);
  move_start = before.particle.position;
  // After many substeps the velocity says little about the path, so drawing interpolates between the two positions.
  last_bounce = LastBounce(move_start, 0.0);
  if HAS_COLLIDERS {
    first_impact = load_hit(item);
    if first_impact.was_fatal {
      last_touch = first_impact;
      last_bounce.steps_ago = last_touch.steps_ago;
      p.alive = false;
      p.position = last_touch.point;
      p.velocity = vec3f();
    }
  }
  return Move(p, p);
}

@compute @workgroup_size(BLOCK_SLOTS)
fn main(@builtin(global_invocation_id) id: vec3u) {
  var item = id.x;
  if QUERIES_NEIGHBOURS {
    item = spatial_hash[2u * id.x].w;
  }
  if item == NO_INDEX || active_list[plane_index(POSITION_PLANE, item)].w == NO_INDEX {
    return;
  }
  let at = active_list[plane_index(POSITION_PLANE, item)].w;
  var block = Block();
  block.index = at / (2u * STATE_ARRAYS * BLOCK_SLOTS);
  block.side = 1u - at / (STATE_ARRAYS * BLOCK_SLOTS) % 2u;
  block.segment = block.index / active_layout.segment_blocks;
  block.instance = block.segment / active_layout.instance_segments;
  block.thinning.fraction = 1.0;
  enter_instance(block.instance);
  let before = load_at(at);
  begin_query(item, before.particle);

  var motion = Move();
  if HAS_SOLVER && active_list[plane_index(SOLVER_PLANE, item)].x != 0u {
    motion = solved_move(item, before);
  } else {
    motion = integrate_and_collide(before, 1.0);
  }
  let slot = block.index * BLOCK_SLOTS + at % BLOCK_SLOTS;
  finish_step(block, slot - deaths_before(death_scan[slot / 32u], slot), before, motion, at, 1.0, true);
  store_own_bounds();
}
