// Particle storage, as a structure of arrays (SoA) in each block. A block is double-buffered, unless its particles never
// die and so are updated IN_PLACE. Each of its sides has STATE_ARRAYS arrays of BLOCK_SLOTS vec4s: position and age,
// velocity and id, the stored attributes, and then the event records.
#import "lib/floating_origin.wgsl"
#import "lib/timing.wgsl"

@binding(auto) var<storage> state: array<vec4u>;

// Age is stored in steps, which add up without rounding. It is negated for a particle that died in the latest step,
// which may still be alive at the time shown. This value marks one that must not be drawn again.
const KILLED = -3e38;

// From 2^24 on, adding 1 does not change a float, so the age then gains one ULP every ULP steps.
fn advance_age(age: f32, steps: f32, step_number: u32) -> f32 {
  if age < 16777216.0 {
    return age + steps;
  }
  let ulp = 1u << min((bitcast<u32>(age) >> 23u) - 150u, 31u);
  return age + select(0.0, f32(ulp), (step_number & (ulp - 1u)) == 0u);
}

// A particle that a module has killed stores its time of death in the low four bits of each velocity component, so that
// living particles need no storage for it. The value is 1 plus the ticks before the step's end, at KILL_TICKS a step; 0
// is any other death.
const KILL_TICKS = 2048u;
const KILL_SHIFTS = vec3u(0u, 4u, 8u);

fn with_kill_tick(velocity: vec3u, tick: u32) -> vec3u {
  return (velocity & vec3u(~15u)) | ((vec3u(tick) >> KILL_SHIFTS) & vec3u(15u));
}

fn kill_tick_in(velocity: vec3u) -> u32 {
  return dot((velocity & vec3u(15u)) << KILL_SHIFTS, vec3u(1u));
}

// The `old_index` of a particle that was spawned in this step.
const NEWBORN = 0xffffffffu;

struct StoredParticle {
  particle: Particle,
  age_in_steps: f32,
}

fn state_index(slot: u32, side: u32) -> u32 {
  let block = slot / BLOCK_SLOTS;
  return select(block * 2u + side, block, IN_PLACE) * STATE_ARRAYS * BLOCK_SLOTS + slot % BLOCK_SLOTS;
}

// As the latest step has left it.
fn load_particle(slot: u32, side: u32) -> StoredParticle {
  return load_rebased(state_index(slot, side), vec3f());
}

// Adds the steps that its segment has skipped. See Segment.
fn aged_by(stored: StoredParticle, rested_steps: u32) -> StoredParticle {
  var aged = stored;
  if rested_steps > 0u && stored.age_in_steps >= 0.0 {
    aged.age_in_steps += f32(rested_steps);
    aged.particle.age = aged.age_in_steps / STEPS_PER_SECOND;
  }
  return aged;
}

fn step_origin_change() -> vec3f {
  return select(table.rows[instance_index].instance.origin_change, vec3f(), LOCAL_SPACE);
}

// During a step: as the previous one left it, before any morphs.
fn load_at(at: u32) -> StoredParticle {
  var stored = load_rebased(at, step_origin_change());
  if MORPHS > 0u {
    unmorphed.position += step_origin_change();
    stored.particle.position = position_from_relative(unmorphed.position);
    stored.particle.velocity = unmorphed.velocity;
    shape.color = unmorphed.color;
    shape.normal = unmorphed.normal;
  }
  return stored;
}

fn load_rebased(at: u32, origin_change: vec3f) -> StoredParticle {
  let position_and_age = bitcast<vec4f>(state[at]);
  let velocity_and_id = state[at + BLOCK_SLOTS];
  var p = Particle();
  p.position = position_from_relative(position_and_age.xyz + origin_change);
  p.age = abs(position_and_age.w) / STEPS_PER_SECOND;
  p.velocity = bitcast<vec3f>(velocity_and_id.xyz);
  p.id = velocity_and_id.w;
  p.alive = true;
  enter_particle(p.id);
  return StoredParticle(load_attributes(p, at, storage_origin() + origin_change), position_and_age.w);
}
