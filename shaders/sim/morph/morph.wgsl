// Blends a particle towards its partners on its morphs' targets. A target is sampled again in every step, by the partner's
// id, so it may move.
#import "lib/mesh_assets.wgsl"
#import "lib/state.wgsl"
#import "sim/morph/keys.wgsl"
#extern morph_amount morph_anchor run_target_modules

// Of the latest birth: the position by which it is paired.
var<private> pairing_position: vec3f;

// The address of the instance's table, and how many samples it pairs.
fn pairing_table() -> vec2u {
  return instance_words(table.rows[instance_index].instance.directory + PAIRING_ENTRY).xy;
}

// The first rank in `range` whose key at a level is not below `key`.
fn first_rank_from(ranks: u32, range: vec2u, level: u32, key: u32) -> u32 {
  var left = range;
  while left.x < left.y {
    let middle = (left.x + left.y) / 2u;
    if instance_words(ranks + middle)[level] < key {
      left.x = middle + 1u;
    } else {
      left.y = middle;
    }
  }
  return left.x;
}

// The first births are the source's samples themselves, and so are paired one to one. A later one finds where it would
// have been sorted.
fn nearest_sample(id: u32, position: vec3f) -> u32 {
  let pairing = pairing_table();
  if id < pairing.y {
    return id;
  }
  let ranks = pairing.x + SORT_LEVELS;
  var rank = 0u;
  var parent_size = pairing.y;
  for (var i = 0u; i < SORT_LEVELS; i++) {
    let words = instance_words(pairing.x + i);
    let level = SortLevel(words.x, bitcast<f32>(words.y), bitcast<f32>(words.z), max(words.w, 1u));
    let index = group_of(rank, level.group_size, parent_size, pairing.y);
    parent_size = level.group_size;
    let first = index * level.group_size;
    let group = vec2u(first, min(first + level.group_size, pairing.y));
    let key = pairing_key(level, pairing.y, index, position);
    let low = first_rank_from(ranks, group, i, key);
    let ties = first_rank_from(ranks, vec2u(low, group.y), i, key + 1u) - low;
    rank = min(low + hash(particle_seed + i) % max(ties, 1u), group.y - 1u);
  }
  return instance_words(ranks + rank).w;
}

// Called after a birth's spawn modules. Where all start from one point, their velocities tell them apart.
fn begin_morphing(local: Particle) {
  const LOOK_AHEAD_SECONDS = 0.01;
  pairing_position = local.position - morph_anchor(local) + local.velocity * LOOK_AHEAD_SECONDS;
  unmorphed.sample = nearest_sample(local.id, pairing_position);
}

// In the space of the spawn modules. It sets the members of `shape` that the target has.
fn target_position(morph: u32, particle: Particle, sample: u32, samples: u32) -> vec3f {
  var p = particle;
  p.id = sample;
  p.position = morph_anchor(particle);
  p.velocity = vec3f();
  birth_center = p.position;
  target_samples = samples;
  enter_particle(sample);
  p = run_target_modules(morph, p);
  enter_particle(particle.id);
  target_samples = 0u;
  return p.position;
}

// Returns its position from the storage origin, and in w the share of its own motion that is left.
fn blend_targets(p: Particle, position: vec3f) -> vec4f {
  let pairing = pairing_table();
  let transform = table.rows[instance_index].instance.world_from_local_after;
  var blended = vec4f(position, 1.0);
  var sample = unmorphed.sample % max(pairing.y, 1u);
  for (var morph = 0u; morph < MORPHS; morph++) {
    sample = instance_words(pairing.x + partners_offset(pairing.y, morph) + sample / 4u)[sample % 4u];
    let amount = select(morph_amount(morph, p), 0.0, has_flag(LACKS_INPUT));
    if amount != 0.0 {
      let own_shape = shape;
      var goal = target_position(morph, p, sample, pairing.y);
      if APPLIES_INSTANCE_TRANSFORM {
        goal = vec4f(goal, 0.0) * transform + (vec4f(0.0, 0.0, 0.0, 1.0) * transform - storage_origin());
        shape.normal = select(shape.normal, transform_normal(transform, shape.normal), any(shape.normal != own_shape.normal));
      } else if IS_TRIGGERED {
        goal += parent.position - storage_origin();
      }
      blended = blended * (1.0 - amount) + vec4f(goal, 0.0) * amount;
      shape = Shape(normalize_or(mix(own_shape.normal, shape.normal, amount), shape.normal),
        mix(own_shape.color, shape.color, saturate(amount)), own_shape.grid);
    }
  }
  return blended;
}

// From the unmorphed particle at the two ends of its step to the morphed one. It updates `unmorphed`.
fn morph_step(start: Particle, end: Particle, old_index: u32) -> array<Particle, 2> {
  let own_start = unmorphed.position;
  let own_end = relative_position(end.position);
  unmorphed = Unmorphed(own_end, end.velocity, unmorphed.sample, shape.color, shape.normal);
  let blended = blend_targets(end, own_end);
  var morphed = array(start, end);
  morphed[1].velocity *= blended.w;
  var first_position = blended.xyz - (own_end - relative_position(start.position)) * blended.w;
  if old_index != NEWBORN {
    // The velocity gains the chord of the morph's own motion, so that drawing interpolates along it.
    first_position = bitcast<vec3f>(state[old_index].xyz) + step_origin_change();
    morphed[1].velocity += (blended.xyz - first_position - (own_end - own_start) * blended.w) * STEPS_PER_SECOND;
  }
  if blended.w != 1.0 {
    last_bounce.steps_ago = -1.0;
  }
  morphed[0].position = storage_origin() + first_position;
  morphed[1].position = position_from_relative(blended.xyz);
  return morphed;
}
