// Particle storage. A block is stored as two sides of STATE_ARRAYS arrays of
// BLOCK_SLOTS vec4s: position and age, velocity and id, then whatever attributes must be stored, then the
// notes of its events.
#import "lib/timing.wgsl"

@binding(auto) var<storage> state: array<vec4u>;

// Age is stored in steps, which add up without rounding. It is negative for a particle that died in the latest step:
// that one may still have been alive at the time shown, unless it is never to be drawn again.
const KILLED = -3e38;

// From 2^24 on, adding 1 does not change a float. An age then gains its last bit's worth in one step out of that many.
fn aged(age: f32, steps: f32, step_number: u32) -> f32 {
  if age < 16777216.0 {
    return age + steps;
  }
  let ulp = 1u << min((bitcast<u32>(age) >> 23u) - 150u, 31u);
  return age + select(0.0, f32(ulp), (step_number & (ulp - 1u)) == 0u);
}

// A particle that a module has killed keeps the instant of that in the low four bits of each component of its velocity,
// so that the living store nothing for it. It is counted in these parts of a step before the step's end, plus one; 0 is
// any other death.
const KILL_TICKS = 2048u;
const KILL_SHIFTS = vec3u(0u, 4u, 8u);

fn with_kill_tick(velocity: vec3u, tick: u32) -> vec3u {
  return (velocity & vec3u(~15u)) | ((vec3u(tick) >> KILL_SHIFTS) & vec3u(15u));
}

fn kill_tick_in(velocity: vec3u) -> u32 {
  return dot((velocity & vec3u(15u)) << KILL_SHIFTS, vec3u(1u));
}

struct Stored {
  particle: Particle,
  age_in_steps: f32,
}

fn state_index(slot: u32, side: u32) -> u32 {
  return ((slot / BLOCK_SLOTS) * 2u + side) * STATE_ARRAYS * BLOCK_SLOTS + slot % BLOCK_SLOTS;
}

fn load_particle(slot: u32, side: u32) -> Stored {
  return load_at(state_index(slot, side));
}

fn load_at(at: u32) -> Stored {
  let place = bitcast<vec4f>(state[at]);
  let motion = state[at + BLOCK_SLOTS];
  var p = Particle();
  p.position = place.xyz;
  p.age = abs(place.w) / STEPS_PER_SECOND;
  p.velocity = bitcast<vec3f>(motion.xyz);
  p.id = motion.w;
  p.alive = true;
  enter_particle(p.id);
  return Stored(load_attributes(p, at), place.w);
}
