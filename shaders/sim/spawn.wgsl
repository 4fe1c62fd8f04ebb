// A particle's birth, and the rest of its first step.
#import "sim/advance.wgsl"
#import "sim/births.wgsl"
#extern begin_morphing initial_solver_state place_on_strand

// A sub-emitter's events, each as its position and time and then the inherited attributes: see write_events.wgsl.
// For other emitters, the host's bursts.
@binding(auto) var<storage> event_queue: array<vec4u>;

var<private> birth_steps_ago: f32;
// To simulation space from that of the spawn modules.
var<private> birth_transform: mat3x4f;
var<private> birth_velocity: vec3f;

fn enter_birth() {
  if NEEDS_EMITTER_MOTION {
    interpolate_inputs(birth_steps_ago);
  } else {
    set_clock(birth_steps_ago);
    set_origin_and_pointer(world_from_local_at(birth_steps_ago), table.inputs.pointer);
  }
  if APPLIES_INSTANCE_TRANSFORM {
    origin = vec4f(0.0, 0.0, 0.0, 1.0) * birth_transform;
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

// The generated `spawn_particle` calls this after the spawn modules: applies the parent's position, or the transform of
// the instance or of the host's burst.
fn apply_source_transform(local: Particle) -> Particle {
  var p = local;
  begin_morphing(local);
  if IS_TRIGGERED {
    p.position = position_from_relative(parent.position - storage_origin() + p.position);
  }
  solver_state = initial_solver_state(p);
  if !IS_TRIGGERED {
    let translation = vec4f(0.0, 0.0, 0.0, 1.0) * birth_transform - storage_origin();
    p.position = position_from_relative(vec4f(p.position, 0.0) * birth_transform + translation);
    p.velocity = vec4f(p.velocity, 0.0) * birth_transform + birth_velocity;
    surface_velocity = vec4f(surface_velocity, 0.0) * birth_transform;
  }
  if APPLIES_INSTANCE_TRANSFORM || (!IS_TRIGGERED && any(birth_transform[1] != vec4f(0.0, 1.0, 0.0, 0.0))) {
    shape.normal = transform_normal(birth_transform, shape.normal);
  }
  return p;
}

// Finds the burst of one of the host's births by binary search, and returns its time in steps before the step's end.
fn load_host_burst(birth: u32) -> f32 {
  var low = table.rows[instance_index].emitter.first_host_burst;
  var high = low + table.rows[instance_index].emitter.host_bursts - 1u;
  while low < high {
    let middle = (low + high) / 2u;
    if event_queue[middle * HOST_BURST_VECTORS + 3u].w <= birth {
      low = middle + 1u;
    } else {
      high = middle;
    }
  }
  let at = low * HOST_BURST_VECTORS;
  birth_transform = mat3x4f(
    bitcast<vec4f>(event_queue[at]), bitcast<vec4f>(event_queue[at + 1u]), bitcast<vec4f>(event_queue[at + 2u]));
  birth_velocity = bitcast<vec3f>(event_queue[at + 3u].xyz);
  return select(1.0, 0.0, has_flag(STARTING));
}

// Of a birth by the emitter's own rate or bursts.
fn age_at_birth(birth: u32) -> f32 {
  let i = instance_index;
  let rate = RateBirths(
    emissions[i].plan.rate_births, emissions[i].plan.rate_per_step,
    emissions[i].plan.rate_remainder, emissions[i].plan.rate_lag,
  );
  if emissions[i].plan.burst_births == 0u {
    return rate_birth_age(rate, birth);
  }
  set_clock(0.0);
  enter_particle(NO_PARTICLE);
  return birth_age_with_bursts(rate, birth);
}

// Sets `parent` and `event`, and returns the event's time in steps before the step's end.
fn load_event(birth: u32) -> f32 {
  let at = (atomicLoad(&emissions[instance_index].first_event) + birth / births_per_event(Particle())) * RECORD_VECTORS;
  let position_and_time = bitcast<vec4f>(event_queue[at]);
  parent.position = position_and_time.xyz;
  load_inherited(at);
  return position_and_time.w;
}

fn own_birth_transform() -> mat3x4f {
  if APPLIES_INSTANCE_TRANSFORM {
    return world_from_local_at(birth_steps_ago);
  }
  return mat3x4f(1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0);
}

// Sets the time, transform and ribbon of a birth. The host's come first.
fn load_birth(birth: u32) {
  if IS_TRIGGERED {
    birth_steps_ago = load_event(birth);
    ribbon_id = parent.id;
    return;
  }
  ribbon_id = emissions[instance_index].plan.emission_run;
  let host_births = table.rows[instance_index].emitter.host_births;
  if birth < host_births {
    birth_steps_ago = load_host_burst(birth);
    return;
  }
  birth_steps_ago = age_at_birth(birth - host_births);
  birth_velocity = vec3f();
  birth_transform = own_birth_transform();
}

fn spawned_particle(id: u32) -> Particle {
  enter_birth();
  shape = Shape(vec3f(0.0, 1.0, 0.0), vec4f(1.0), vec3f());
  surface_velocity = vec3f();
  reset_spins();
  last_bounce.steps_ago = -1.0;

  var blank = Particle();
  blank.id = id;
  blank.alive = true;
  if STRAND_LENGTH > 1u {
    ribbon_id = blank.id / STRAND_LENGTH;
  }
  enter_particle(blank.id);
  return place_on_strand(spawn_particle(blank));
}

fn spawn_into_slot(block: Block, slot: u32, birth: u32) {
  dt = STEP_SECONDS;
  load_birth(birth / STRAND_LENGTH);
  let p = spawned_particle(emissions[block.instance].plan.first_id + birth);
  use_step_inputs();
  let newborn = StoredParticle(p, p.age * STEPS_PER_SECOND);
  finish_step(block, slot, newborn, integrate_and_collide(newborn, birth_steps_ago), NEWBORN, birth_steps_ago,
    is_finite(derived_sum(p)) && !is_filtered_birth(birth_steps_ago));
}
