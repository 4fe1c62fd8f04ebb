// The start of an instance's step: counts its births, and allocates them slots in its segments.
#import "lib/segments.wgsl"
#import "sim/births.wgsl"
#import "sim/emissions.wgsl"

const MAX_RATE = 4e9;
// Thinning leaves at least this many particles, over all of an emitter's instances and in each.
const MIN_TOTAL_PARTICLES = 4096.0;
const MIN_INSTANCE_PARTICLES = 64.0;

// The whole step waits for it, so the plan is loaded and stored only once. Only lane 0 has it.
var<private> plan: Plan;

// 64-bit integers are vec2u, low word first.
fn add_u64(sum: vec2u, amount: vec2u) -> vec2u {
  let low = sum.x + amount.x;
  return vec2u(low, sum.y + amount.y + u32(low < sum.x));
}

// Wraps at 64 bits.
fn multiply_u64(value: vec2u, factor: u32) -> vec2u {
  let halves = vec2u(value.x & 0xffffu, value.x >> 16u);
  let low = halves * (factor & 0xffffu);
  let high = halves * (factor >> 16u);
  let outer = vec2u(low.x, high.y + value.y * factor);
  return add_u64(add_u64(outer, vec2u(low.y << 16u, low.y >> 16u)), vec2u(high.x << 16u, high.x >> 16u));
}

fn reset_emission(index: u32) {
  plan = Plan();
  plan.thinning = Thinning(1.0, 0.0, 1.0, 1.0);
  atomicStore(&emissions[index].longest_thinned, 0u);
  atomicStore(&emissions[index].invalid, 0u);
  atomicStore(&emissions[index].warning_flags, 0u);
}

// The part of the step in which the rate emits.
struct EmitInterval {
  is_emitting: bool,
  fraction: f32,
  // Steps from its end to the step's.
  lag: f32,
  // Emission ends in this step, or has ended.
  is_last: bool,
}

fn emit_interval() -> EmitInterval {
  let timing = emitter_timing();
  let steps = steps_since(timing.delay, LARGE_FLOAT);
  let past_end = steps - select(timing.duration, LARGE_FLOAT, LOOPS && timing.duration > 0.0);
  let fraction = select(max(saturate(steps) - saturate(past_end), 0.0), 0.0, has_flag(STARTING));
  let is_emitting = !has_flag(STOPPED) && steps >= 0.0 && (fraction > 0.0 || past_end < 0.0);
  return EmitInterval(is_emitting, fraction, saturate(past_end), past_end >= 0.0 || has_flag(STOPPED));
}

fn births_per_second(interval: EmitInterval) -> f32 {
  set_clock(interval.lag + 0.5 * interval.fraction);
  var requested = emitter_rate(Particle());
  let per_distance = max(emitter_rate_per_distance(Particle()), 0.0);
  let has_rate = interval.is_emitting && (requested > 0.0 || per_distance > 0.0);
  plan.emission_run += u32(has_rate && plan.is_emitting == 0u) + u32(has_flag(TELEPORTED));
  plan.is_emitting = u32(has_rate);
  if per_distance > 0.0 && !has_flag(STARTING) {
    requested = max(requested, 0.0) + per_distance * length(emitter_displacement(Particle(), true)) * STEPS_PER_SECOND;
    use_step_inputs();
  }
  return select(clamp(requested, 0.0, MAX_RATE) * lod_rate_scale(), 0.0, is_nan(requested) || !interval.is_emitting);
}

// Integrates the rate in 64-bit fixed point, so that the count is exact however long the effect runs.
fn plan_rate_births(interval: EmitInterval) -> u32 {
  let per_second = births_per_second(interval);
  let increment = per_second * interval.fraction;
  let accumulator = add_u64(plan.rate_accumulator, vec2u(u32(fract(increment) * 4294967296.0), u32(increment)));
  let units_per_birth = u32(STEPS_PER_SECOND);
  var births = accumulator.y / units_per_birth;
  var remainder = (f32(accumulator.y % units_per_birth) + f32(accumulator.x) / 4294967296.0) / STEPS_PER_SECOND;
  // Birth 0 is due at an integral of 0, as soon as there is any rate. One that is due exactly as the duration ends is
  // dropped.
  if interval.is_last && births > 0u && remainder < 1e-3 {
    births -= 1u;
    remainder += 1.0;
  }
  if per_second > 0.0 && plan.has_emitted_by_rate == 0u {
    plan.has_emitted_by_rate = 1u;
    births += 1u;
  }
  plan.rate_accumulator = vec2u(accumulator.x, accumulator.y % units_per_birth);
  plan.rate_births = births;
  plan.rate_per_step = per_second / STEPS_PER_SECOND;
  plan.rate_remainder = remainder;
  plan.rate_lag = interval.lag;
  return births;
}

// Births from bursts, the host and the rate. Also sets the idle flags.
fn untriggered_births() -> u32 {
  var is_finished = TIMING_IS_CONSTANT;
  plan.burst_births = 0u;
  for (var i = 0u; i != BURST_COUNT; i++) {
    let current = evaluate_burst(i);
    plan.burst_births = add_saturating(plan.burst_births, current.count);
    is_finished = is_finished && current.is_finished;
  }
  let interval = emit_interval();
  let births = add_saturating(add_saturating(plan.burst_births, table.rows[instance_index].emitter.host_births), plan_rate_births(interval));
  let rate_is_zero = RATE_IS_CONSTANT && max(emitter_rate(Particle()), emitter_rate_per_distance(Particle())) <= 0.0;
  let awaits_input = !RATE_READS_CLOCK && is_finished && interval.is_emitting && plan.rate_per_step == 0.0;
  plan.idle_flags = select(select(0u, AWAITS_INPUT, awaits_input), AWAITS_INPUT | FINISHED,
    has_flag(STOPPED) || (is_finished && (interval.is_last || rate_is_zero)));
  return births;
}

// Returns a number of particles. A strand is born whole or not at all.
fn plan_births(index: u32, starting: bool, free_slots: u32) -> u32 {
  let available = free_slots / STRAND_LENGTH;
  if starting {
    reset_emission(index);
  }
  var requested_births = vec2u();
  var accepted = 0u;
  if IS_TRIGGERED {
    let per_event = births_per_event(Particle());
    let events = atomicExchange(&emissions[index].events, 0u);
    let excess = vec2u(atomicExchange(&emissions[index].excess_events[0], 0u),
      atomicExchange(&emissions[index].excess_events[1], 0u));
    if events > MAX_EVENTS_PER_STEP || any(excess != vec2u()) {
      atomicOr(&emissions[index].warning_flags, EVENTS_LIMITED);
    }
    requested_births = multiply_u64(add_u64(excess, vec2u(events, 0u)), per_event);
    accepted = min(multiply_saturating(min(events, MAX_EVENTS_PER_STEP), per_event), available);
    plan.idle_flags = AWAITS_INPUT | FINISHED;
  } else {
    requested_births.x = untriggered_births();
    accepted = min(requested_births.x, available);
  }
  if HAS_INPUTS && has_flag(LACKS_INPUT) {
    accepted = 0u;
    requested_births = vec2u();
  }
  if STRAND_LENGTH > 1u {
    accepted *= STRAND_LENGTH;
    requested_births = multiply_u64(requested_births, STRAND_LENGTH);
  }
  plan.first_id = plan.spawned.x;
  plan.spawned = add_u64(plan.spawned, vec2u(accepted, 0u));
  plan.overflowed = add_u64(plan.overflowed,
    vec2u(requested_births.x - accepted, requested_births.y - u32(requested_births.x < accepted)));
  return accepted;
}

fn plan_thinning(index: u32, alive: u32, births: u32, instances: u32) {
  var thinning = plan.thinning;
  let requested = table.inputs.simulated_share;
  let unthinned_count = f32(alive) / thinning.fraction + f32(births);
  thinning.min_drawn_fraction = min(max(MIN_TOTAL_PARTICLES / f32(instances), MIN_INSTANCE_PARTICLES) / max(unthinned_count, 1.0), 1.0);
  thinning.fraction_age += 1.0;
  if requested <= thinning.fraction {
    thinning.fraction = clamp(thinning.min_drawn_fraction, requested, thinning.fraction);
    thinning.previous_fraction = min(thinning.previous_fraction, thinning.fraction);
  } else if thinning.fraction_age > f32(atomicLoad(&emissions[index].longest_thinned)) {
    // Only two fractions are tracked, so the fraction rises again only once the older generation has died.
    thinning = Thinning(requested, 1.0, thinning.fraction, thinning.min_drawn_fraction);
  }
  plan.thinning = thinning;
}

fn starts_empty(flags: u32) -> bool {
  return (flags & (STARTING | REPLACING)) != 0u;
}

// Whether an instance's segments that have no births can skip this step.
fn may_rest(index: u32) -> bool {
  let must_step = (table.rows[index].instance.flags & (STARTING | REPLACING | WOKEN)) != 0u;
  return CAN_REST && !must_step && all(table.rows[index].instance.origin_change == vec3f())
    && atomicLoad(&emissions[index].is_moving) == 0u;
}

// The slots that stay in use.
fn survivors(segment: u32, starting: bool) -> u32 {
  return select(segments[segment].filled - select(atomicLoad(&segments[segment].dead), 0u, IN_PLACE), 0u, starting);
}

// A segment's free slots, and the particles that will outlive the step. One whose lifetime ends in this step keeps its
// slot through it, but no longer counts against the capacity.
fn free_and_persisting(s: u32, starting: bool) -> vec2u {
  let alive = survivors(s, starting);
  return vec2u(chunk.segment_blocks * BLOCK_SLOTS - alive, alive - min(atomicLoad(&segments[s].expiring), alive));
}

// For one invocation. `totals` is the sum of `free_and_persisting` over the instance. Returns its births.
fn plan_instance(index: u32, totals: vec2u) -> u32 {
  plan = emissions[index].plan;
  enter_instance(index);
  enter_particle(NO_PARTICLE);
  let row = table.rows[index].emitter;
  let alive = chunk.segment_blocks * BLOCK_SLOTS * chunk.instance_segments - totals.x;
  let available = min(row.max_slots - min(alive, row.max_slots), row.capacity - min(totals.y, row.capacity));
  let births = plan_births(index, has_flag(STARTING | REPLACING), available);
  if CAN_REST && has_flag(STARTING | REPLACING | WOKEN) {
    atomicStore(&emissions[index].is_moving, 0u);
  }
  plan.idle_flags *= u32(alive + births == 0u);
  plan_thinning(index, alive, births, row.instances);
  emissions[index].plan = plan;
  return births;
}

// Gives a segment as many of the births from `first_birth` on as it has room for, and returns how many.
fn plan_segment(s: u32, starting: bool, rests: bool, first_birth: u32, all_births: u32) -> u32 {
  let alive = survivors(s, starting);
  let births = min(chunk.segment_blocks * BLOCK_SLOTS - alive, all_births - first_birth);
  let old_filled = segments[s].filled;
  if rests && births == 0u {
    segments[s].stepping = 0u;
    segments[s].blocks = blocks_for(old_filled);
    segments[s].rested_steps += 1u;
    return 0u;
  }
  segments[s].source_rested_steps = segments[s].rested_steps;
  segments[s].rested_steps = 0u;
  // In place, the dead stay counted and marked, for a reload that compacts them.
  let keeps_dead = IN_PLACE && !starting;
  let source_slots = select(old_filled, 0u, starting);
  segments[s].side ^= u32(!IN_PLACE);
  segments[s].filled = alive + births;
  segments[s].source_count = source_slots;
  segments[s].death_mask_count = select(old_filled, 0u, keeps_dead);
  segments[s].births = births;
  segments[s].first_birth = first_birth;
  segments[s].stepping = 1u;
  segments[s].blocks = blocks_for(max(source_slots, alive + births));
  if !keeps_dead {
    atomicStore(&segments[s].dead, 0u);
  }
  atomicStore(&segments[s].expiring, 0u);
  return births;
}

fn clear_reductions(index: u32, lane: u32) {
  if lane < BOUNDS_WORDS {
    atomicStore(&emissions[index].bounds[lane], 0u);
  }
  if HAS_INTERACTIONS && lane < MAXIMA {
    atomicStore(&emissions[index].maxima[lane], 0u);
  }
}
