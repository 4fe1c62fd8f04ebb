// Reads particles from `state`, which the kernel declares. A block is stored as two sides of STATE_ARRAYS arrays of
// BLOCK_SLOTS vec4s: position and age, velocity and id, then whatever attributes must be stored, then the
// notes of its events.
#import "lib/timing.wgsl"

// Age is stored in steps, which add up without rounding. It is negative for a particle that died in the latest step:
// that one may still have been alive at the time shown, unless it was killed outright.
const KILLED = -3e38;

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

// `gap` is the word of death bits that holds the slot's, and how many of the segment's deaths come before that word.
fn has_died(gap: vec2u, slot: u32) -> bool {
  return (gap.x & (1u << (slot % 32u))) != 0u;
}

fn deaths_before(gap: vec2u, slot: u32) -> u32 {
  return gap.y + countOneBits(gap.x & ((1u << (slot % 32u)) - 1u));
}
