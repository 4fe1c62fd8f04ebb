// First kernel of a step, one workgroup an instance: counts the births and shares them among its segments.
#import "lib/scan.wgsl"
#import "sim/births.wgsl"
#import "sim/emissions.wgsl"

@binding(auto) var<uniform> chunk: Chunk;
@binding(auto) var<storage, read_write> segments: array<Segment>;

const MAX_RATE = 4e9;
// Thinning leaves at least this many, among all of an emitter's instances and in each.
const FEWEST_IN_ALL = 4096.0;
const FEWEST_IN_EACH = 64.0;

var<workgroup> accepted_births: u32;
// The whole step waits for this kernel, so it goes to memory once each way. Only lane 0 has it.
var<private> plan: Plan;

fn add_wide(sum: vec2u, amount: vec2u) -> vec2u {
  let low = sum.x + amount.x;
  return vec2u(low, sum.y + amount.y + u32(low < sum.x));
}

// Wraps at 64 bits.
fn multiply_wide(wide: vec2u, factor: u32) -> vec2u {
  let halves = vec2u(wide.x & 0xffffu, wide.x >> 16u);
  let low = halves * (factor & 0xffffu);
  let high = halves * (factor >> 16u);
  let outer = vec2u(low.x, high.y + wide.y * factor);
  return add_wide(add_wide(outer, vec2u(low.y << 16u, low.y >> 16u)), vec2u(high.x << 16u, high.x >> 16u));
}

fn reset_emission(index: u32) {
  plan = Plan();
  plan.thinning = Thinning(1.0, 0.0, 1.0, 1.0);
  atomicStore(&emissions[index].longest_thinned, 0u);
  atomicStore(&emissions[index].invalid, 0u);
  atomicStore(&emissions[index].warning_flags, 0u);
}

// The part of the step in which the rate counts.
struct Opening {
  is_open: bool,
  share: f32,
  // Steps from its end to the step's.
  lag: f32,
  // It will not be open after this step.
  is_last: bool,
}

fn opening() -> Opening {
  let window = emitter_window();
  let steps = steps_since(window.delay, LARGE_FLOAT);
  let past_end = steps - select(window.duration, LARGE_FLOAT, LOOPS && window.duration > 0.0);
  let share = select(max(saturate(steps) - saturate(past_end), 0.0), 0.0, has_flag(STARTING));
  let is_open = !has_flag(STOPPED) && steps >= 0.0 && (share > 0.0 || past_end < 0.0);
  return Opening(is_open, share, saturate(past_end), past_end >= 0.0 || has_flag(STOPPED));
}

fn births_per_second(open: Opening) -> f32 {
  set_clock(open.lag + 0.5 * open.share);
  var asked = emitter_rate(Particle());
  let per_distance = max(emitter_rate_per_distance(Particle()), 0.0);
  let is_flowing = open.is_open && (asked > 0.0 || per_distance > 0.0);
  plan.flows += u32(is_flowing && plan.is_flowing == 0u) + u32(has_flag(JUMPED));
  plan.is_flowing = u32(is_flowing);
  if per_distance > 0.0 && !has_flag(STARTING) {
    asked = max(asked, 0.0) + per_distance * length(emitter_travel(Particle(), true)) * STEPS_PER_SECOND;
    hold_inputs();
  }
  return select(clamp(asked, 0.0, MAX_RATE), 0.0, is_nan(asked) || !open.is_open);
}

// Integrates the rate in integers, so that the count is exact however long the effect runs.
fn plan_stream(open: Opening) -> u32 {
  let per_second = births_per_second(open);
  let gained = per_second * open.share;
  let owed = add_wide(plan.owed, vec2u(u32(fract(gained) * 4294967296.0), u32(gained)));
  let whole_birth = u32(STEPS_PER_SECOND);
  var births = owed.y / whole_birth;
  var remainder = (f32(owed.y % whole_birth) + f32(owed.x) / 4294967296.0) / STEPS_PER_SECOND;
  // Birth 0 is due at an integral of 0, as soon as there is any rate. One that is due as the duration ends is too late.
  if open.is_last && births > 0u && remainder < 1e-3 {
    births -= 1u;
    remainder += 1.0;
  }
  if per_second > 0.0 && plan.has_streamed == 0u {
    plan.has_streamed = 1u;
    births += 1u;
  }
  plan.owed = vec2u(owed.x, owed.y % whole_birth);
  plan.stream_births = births;
  plan.stream_per_step = per_second / STEPS_PER_SECOND;
  plan.stream_remainder = remainder;
  plan.stream_lag = open.lag;
  return births;
}

// Also notes whether the emitter will ever ask for more.
fn own_births() -> u32 {
  var is_over = ONLY_FIXED_TIMES;
  plan.burst_births = 0u;
  for (var i = 0u; i != BURST_COUNT; i++) {
    let due = due_burst(i);
    plan.burst_births = add_saturating(plan.burst_births, due.count);
    is_over = is_over && due.is_over;
  }
  let open = opening();
  let births = add_saturating(add_saturating(plan.burst_births, births_fired_by_host()), plan_stream(open));
  let never_flows = RATE_IS_FIXED && max(emitter_rate(Particle()), emitter_rate_per_distance(Particle())) <= 0.0;
  plan.is_idle = u32(has_flag(STOPPED) || (is_over && (open.is_last || never_flows)));
  return births;
}

fn plan_births(index: u32, starting: bool, room: u32) -> u32 {
  if starting {
    reset_emission(index);
  }
  var wanted = vec2u();
  var accepted = 0u;
  if IS_TRIGGERED {
    let each = births_per_event(Particle());
    let events = atomicExchange(&emissions[index].events, 0u);
    let excess = vec2u(atomicExchange(&emissions[index].excess_events[0], 0u), atomicExchange(&emissions[index].excess_events[1], 0u));
    if events > MAX_EVENTS_PER_STEP || any(excess != vec2u()) {
      atomicOr(&emissions[index].warning_flags, EVENTS_LIMITED);
    }
    wanted = multiply_wide(add_wide(excess, vec2u(events, 0u)), each);
    accepted = min(multiply_saturating(min(events, MAX_EVENTS_PER_STEP), each), room);
    plan.is_idle = 1u;
  } else {
    wanted.x = own_births();
    accepted = min(wanted.x, room);
  }
  plan.first_id = plan.spawned.x;
  plan.spawned = add_wide(plan.spawned, vec2u(accepted, 0u));
  plan.overflowed = add_wide(plan.overflowed, vec2u(wanted.x - accepted, wanted.y - u32(wanted.x < accepted)));
  return accepted;
}

fn plan_thinning(index: u32, alive: u32, births: u32, instances: u32) {
  var thinning = plan.thinning;
  let asked = table.inputs.simulated_share;
  let whole = f32(alive) / thinning.share + f32(births);
  thinning.least_drawn = min(max(FEWEST_IN_ALL / f32(instances), FEWEST_IN_EACH) / max(whole, 1.0), 1.0);
  thinning.since += 1.0;
  if asked <= thinning.share {
    thinning.share = clamp(thinning.least_drawn, asked, thinning.share);
    thinning.earlier_share = min(thinning.earlier_share, thinning.share);
  } else if thinning.since > f32(atomicLoad(&emissions[index].longest_thinned)) {
    // Only two generations are told apart, so the share rises again only when the older has died out.
    thinning = Thinning(asked, 1.0, thinning.share, thinning.least_drawn);
  }
  plan.thinning = thinning;
}

fn survivors(segment: u32, starting: bool) -> u32 {
  return select(segments[segment].filled - atomicLoad(&segments[segment].dead), 0u, starting);
}

@compute @workgroup_size(256)
fn main(
  @builtin(workgroup_id) group: vec3u,
  @builtin(num_workgroups) groups: vec3u,
  @builtin(local_invocation_index) lane: u32,
) {
  let flags = table.rows[group.x].instance.flags;
  let starting = (flags & STARTING) != 0u;
  if lane == 0u {
    plan = emissions[group.x].plan;
  }
  enter_instance(group.x);
  enter_particle(NO_PARTICLE);
  let slots = chunk.segment_blocks * BLOCK_SLOTS;
  let each = (chunk.instance_segments + 255u) / 256u;
  let begin = group.x * chunk.instance_segments + min(lane * each, chunk.instance_segments);
  let end = min(begin + each, (group.x + 1u) * chunk.instance_segments);

  if (flags & STEPPING) == 0u {
    for (var s = begin; s < end; s++) {
      segments[s].stepping = 0u;
      segments[s].blocks = select(0u, (segments[s].filled + BLOCK_SLOTS - 1u) / BLOCK_SLOTS, (flags & SHOWN) != 0u);
    }
    return;
  }

  if HAS_INTERACTIONS && lane < MAXIMA {
    atomicStore(&emissions[group.x].maxima[lane], 0u);
  }

  // A particle whose time runs out in this step keeps its slot through it, but no longer counts against the capacity.
  var vacant = 0u;
  var staying = 0u;
  for (var s = begin; s < end; s++) {
    let alive = survivors(s, starting);
    vacant += slots - alive;
    staying += alive - min(atomicLoad(&segments[s].expiring), alive);
  }
  let scanned = scan(lane, vec2u(vacant, staying));
  if lane == 0u {
    let alive = slots * chunk.instance_segments - scanned.total.x;
    let room = min(chunk.room - min(alive, chunk.room), chunk.capacity - min(scanned.total.y, chunk.capacity));
    accepted_births = plan_births(group.x, starting, room);
    plan.is_idle &= u32(alive + accepted_births == 0u);
    plan_thinning(group.x, alive, accepted_births, groups.x);
    emissions[group.x].plan = plan;
  }
  let accepted = workgroupUniformLoad(&accepted_births);

  // Earlier segments fill first, which leaves later ones empty and free of cost.
  var first_birth = min(scanned.before.x, accepted);
  for (var s = begin; s < end; s++) {
    let alive = survivors(s, starting);
    let births = min(slots - alive, accepted - first_birth);
    let marked = segments[s].filled;
    let carried = select(marked, 0u, starting);
    segments[s].side ^= 1u;
    segments[s].filled = alive + births;
    segments[s].carried = carried;
    segments[s].marked = marked;
    segments[s].births = births;
    segments[s].first_birth = first_birth;
    segments[s].stepping = 1u;
    segments[s].blocks = (max(carried, alive + births) + BLOCK_SLOTS - 1u) / BLOCK_SLOTS;
    atomicStore(&segments[s].dead, 0u);
    atomicStore(&segments[s].expiring, 0u);
    first_birth += births;
  }
}
