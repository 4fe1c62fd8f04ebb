// Last kernel of a step, one workgroup a block: advances the survivors into the other side of their segment, closing
// the gaps that the dead left, and appends the newborn.
#import "lib/launch.wgsl"
#import "lib/state.wgsl"
#import "lib/thinning.wgsl"
#import "sim/births.wgsl"
#import "sim/collide.wgsl"
#import "sim/integrate.wgsl"

@group(0) @binding(2) var<storage> list: BlockList;
@group(0) @binding(3) var<storage> gaps: array<vec2u>;
@group(0) @binding(4) var<storage, read_write> state: array<vec4u>;
@group(0) @binding(5) var<storage, read_write> deaths: array<atomic<u32>>;
@group(0) @binding(6) var<storage, read_write> segments: array<Segment>;
@group(0) @binding(7) var<storage, read_write> emissions: array<Emission>;

var<private> world_from_local: mat3x4f;

// The generated `born` calls this once the spawn modules have run.
fn place_in_world(local: Particle) -> Particle {
  var p = local;
  p.position = vec4f(p.position, 1.0) * world_from_local;
  p.velocity = vec4f(p.velocity, 0.0) * world_from_local;
  return p;
}

fn has_finite_motion(p: Particle) -> bool {
  return is_finite(sum_of(p.position + p.velocity));
}

// Takes a particle through the last `steps` of the step and stores it in `slot`.
fn advance(block: Block, slot: u32, before: Stored, steps: f32, was_valid: bool) {
  var age = before.age_in_steps + steps;
  var moved = integrate(before.particle, steps);
  moved.age = age / STEPS_PER_SECOND;
  var p = moved;
  if HAS_COLLIDERS {
    p = collide(p);
  }
  p = after_move(p);
  if AGE_IS_SET && p.age != moved.age {
    age = max(p.age, 0.0) * STEPS_PER_SECOND;
  }

  // Checked on both sides of the modules, since a clamp can turn NaN into a plausible number.
  let valid = was_valid && has_finite_motion(moved) && has_finite_motion(p)
    && is_finite(age + stored_sum(p)) && !is_nan(p.lifetime);
  let lifetime = to_steps(p.lifetime);
  if block.thinning.share < 1.0 {
    if can_be_thinned(p) && rank() >= block.thinning.share {
      p.alive = false;
      atomicMax(&emissions[block.instance].longest_thinned, to_count(lifetime) + 1u);
    }
  }
  if !valid || !p.alive || age >= lifetime {
    age = select(KILLED, -age, valid && p.alive && age > 0.0);
    atomicOr(&deaths[slot / 32u], 1u << (slot % 32u));
    atomicAdd(&segments[block.segment].dead, 1u);
    if !valid {
      atomicAdd(&emissions[block.instance].invalid, 1u);
    }
  } else if DEATH_IS_FORESEEN && age + 1.0 >= lifetime {
    atomicAdd(&segments[block.segment].expiring, 1u);
  }

  let at = state_index(slot, block.side);
  state[at] = bitcast<vec4u>(vec4f(p.position, age));
  state[at + BLOCK_SLOTS] = vec4u(bitcast<vec3u>(p.velocity), p.id);
  store_attributes(p, at);
}

fn carry(block: Block, slot: u32) {
  let stored = load_particle(slot, block.side ^ 1u);
  let gap = gaps[slot / 32u];
  let bit = 1u << (slot % 32u);
  if (gap.x & bit) == 0u {
    advance(block, slot - gap.y - countOneBits(gap.x & (bit - 1u)), stored, 1.0, true);
  }
}

fn age_at_birth(birth: u32) -> f32 {
  let i = instance_index;
  let stream = Stream(emissions[i].plan.stream_births, emissions[i].plan.stream_per_step, emissions[i].plan.stream_remainder);
  if emissions[i].plan.burst_births == 0u {
    return stream_age(stream, birth);
  }
  enter_particle(NO_PARTICLE);
  return age_among_bursts(stream, birth);
}

fn give_birth(block: Block, slot: u32, birth: u32) {
  dt = STEP_SECONDS;
  let age = age_at_birth(birth);
  set_clock(age);
  let after = table.rows[block.instance].instance.world_from_local_after;
  world_from_local = after + (table.rows[block.instance].instance.world_from_local_before - after) * age;
  origin = vec4f(0.0, 0.0, 0.0, 1.0) * world_from_local;

  var blank = Particle();
  blank.id = emissions[block.instance].plan.first_id + birth;
  blank.alive = true;
  enter_particle(blank.id);
  let p = born(blank);
  origin = vec4f(0.0, 0.0, 0.0, 1.0) * after;
  advance(block, slot, Stored(p, p.age * STEPS_PER_SECOND), age, is_finite(derived_sum(p)));
}

// Workgroups that run together take blocks that are far apart. Otherwise they would all count their deaths in the same
// few segments, and memory would make them take turns.
fn scattered(group: u32, groups: u32) -> u32 {
  const WAYS = 16u;
  return select(group, (group % WAYS) * (groups / WAYS) + group / WAYS, group < groups - groups % WAYS);
}

@compute @workgroup_size(BLOCK_SLOTS)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
  // Every other step runs backwards, and so begins with what the last one left in the cache.
  let turn = select(group.x, list.launch.count - 1u - group.x, table.rows[0].instance.step % 2u == 1u);
  let block = list.blocks[scattered(turn, list.launch.count)];
  let slot = block.index * BLOCK_SLOTS + lane;
  enter_instance(block.instance);
  if lane < block.carried {
    carry(block, slot);
  }
  if lane >= block.first_newborn && lane < block.filled {
    give_birth(block, slot, block.first_birth + lane - block.first_newborn);
  }
}
