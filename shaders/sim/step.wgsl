// Last kernel of a step, one workgroup a block: advances the survivors, compacts them into the other side of their
// segment, and appends new particles. Survivors that interact are left to sim/solvers/.
#import "lib/block_list.wgsl"
#import "sim/advance.wgsl"
#import "sim/births.wgsl"
#import "sim/compaction.wgsl"
#extern initial_solver_state

// For each event: its position and time, and then the inherited attributes. See sim/write_events.wgsl.
@binding(auto) var<storage> event_queue: array<vec4u>;

var<private> birth_steps_ago: f32;

fn enter_birth() {
  if NEEDS_EMITTER_MOTION {
    interpolate_inputs(birth_steps_ago);
  } else {
    set_clock(birth_steps_ago);
    set_origin_and_pointer(world_from_local_at(birth_steps_ago), table.inputs.pointer);
  }
}

// The generated `spawn_particle` calls this for `inherit_velocity`.
fn source_velocity(p: Particle) -> vec3f {
  if IS_TRIGGERED {
    return parent.velocity;
  }
  let displacement = emitter_displacement(p, !LOCAL_SPACE);
  enter_birth();
  return displacement * STEPS_PER_SECOND;
}

// The generated `spawn_particle` calls this after the spawn modules: applies the parent's position or the instance's
// transform.
fn apply_source_transform(local: Particle) -> Particle {
  var p = local;
  if IS_TRIGGERED {
    p.position += parent.position;
  }
  solver_state = initial_solver_state(p);
  if APPLIES_INSTANCE_TRANSFORM {
    let world_from_local = world_from_local_at(birth_steps_ago);
    p.position = vec4f(p.position, 1.0) * world_from_local;
    p.velocity = vec4f(p.velocity, 0.0) * world_from_local;
    shape.normal = transform_normal(world_from_local, shape.normal);
  }
  return p;
}

fn advance_survivor(block: Block, slot: u32) {
  let stored = load_particle(slot, block.side ^ 1u);
  let scanned = death_scan[slot / 32u];
  if !has_died(scanned, slot) {
    finish_step(block, slot - deaths_before(scanned, slot), stored, integrate_and_collide(stored, 1.0),
      state_index(slot, block.side ^ 1u), 1.0, true);
  }
}

fn age_at_birth(birth: u32) -> f32 {
  let host_births = host_burst_count();
  if birth < host_births {
    return select(1.0, 0.0, has_flag(STARTING));
  }
  let i = instance_index;
  let rate = RateBirths(
    emissions[i].plan.rate_births, emissions[i].plan.rate_per_step,
    emissions[i].plan.rate_remainder, emissions[i].plan.rate_lag,
  );
  if emissions[i].plan.burst_births == 0u {
    return rate_birth_age(rate, birth - host_births);
  }
  set_clock(0.0);
  enter_particle(NO_PARTICLE);
  return birth_age_with_bursts(rate, birth - host_births);
}

// Sets `parent` and `event`, and returns the event's time in steps before the step's end.
fn load_event(birth: u32) -> f32 {
  let at = (atomicLoad(&emissions[instance_index].first_event) + birth / births_per_event(Particle())) * RECORD_VECTORS;
  let position_and_time = bitcast<vec4f>(event_queue[at]);
  parent.position = position_and_time.xyz;
  load_inherited(at);
  return position_and_time.w;
}

fn spawn_into_slot(block: Block, slot: u32, birth: u32) {
  dt = STEP_SECONDS;
  if IS_TRIGGERED {
    birth_steps_ago = load_event(birth);
    ribbon_id = parent.id;
  } else {
    birth_steps_ago = age_at_birth(birth);
    ribbon_id = emissions[block.instance].plan.emission_run;
  }
  enter_birth();
  shape = Shape(vec3f(0.0, 1.0, 0.0), vec4f(1.0), vec3f());
  reset_spins();
  last_bounce.steps_ago = -1.0;

  var blank = Particle();
  blank.id = emissions[block.instance].plan.first_id + birth;
  blank.alive = true;
  enter_particle(blank.id);
  let p = spawn_particle(blank);
  use_step_inputs();
  let newborn = StoredParticle(p, p.age * STEPS_PER_SECOND);
  finish_step(block, slot, newborn, integrate_and_collide(newborn, birth_steps_ago), NEWBORN, birth_steps_ago,
    is_finite(derived_sum(p)));
}

// Concurrent workgroups take blocks that are far apart. Otherwise their atomic death counts would contend for the same
// few segments.
fn swizzle_workgroup(group: u32, groups: u32) -> u32 {
  const PARTITIONS = 16u;
  return select(group, (group % PARTITIONS) * (groups / PARTITIONS) + group / PARTITIONS,
    group < groups - groups % PARTITIONS);
}

@compute @workgroup_size(BLOCK_SLOTS)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
  // Every other step runs backwards, and so begins with what the previous one left in the cache.
  let order = select(group.x, block_list.args.count - 1u - group.x, table.rows[0].instance.step % 2u == 1u);
  let block = block_list.blocks[swizzle_workgroup(order, block_list.args.count)];
  let slot = block.index * BLOCK_SLOTS + lane;
  enter_instance(block.instance);
  if !HAS_INTERACTIONS && lane < block.source_count {
    advance_survivor(block, slot);
  }
  if lane >= block.first_newborn && lane < block.filled {
    spawn_into_slot(block, slot, block.first_birth + lane - block.first_newborn);
  }
}
