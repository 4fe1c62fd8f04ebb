// The environment of an effect's expressions and modules. The generated code declares Particle, Parent and Params.
#import "shared/particles.wgsl"
#import "lib/angles.wgsl"
#import "lib/clock.wgsl"
#import "lib/easing.wgsl"
#import "lib/hash.wgsl"
#import "lib/math.wgsl"
#import "lib/noise.wgsl"

struct InstanceRow {
  instance: Instance,
  emitter: EmitterRow,
  // The values that are constant through the step. If emitter or collider motion depends on them, the values at the
  // step's start and end follow.
  params: array<Params, PARAM_SETS>,
}

struct InstanceTable {
  inputs: Inputs,
  rows: array<InstanceRow>,
}

@binding(auto) var<storage> table: InstanceTable;
// The numbers written in the effect file. They are uniforms, so that changing one recompiles nothing. Emitters that
// share a pool each have a range.
@binding(auto) var<uniform> tunables: array<vec4u, TUNABLE_COUNT * MAX_MEMBERS>;
// The emitter's index, and the seeds that its name gives. So emitters that differ only in numbers share their shaders.
@binding(auto) var<uniform> emitter_identity: array<vec4u, IDENTITY_COUNT * MAX_MEMBERS>;

// What a force module returns: dv/dt = acceleration - drag * velocity.
struct Force {
  acceleration: vec3f,
  drag: f32,
}

fn add_forces(a: Force, b: Force) -> Force {
  return Force(a.acceleration + b.acceleration, a.drag + b.drag);
}

const STEP_SECONDS = 1.0 / STEPS_PER_SECOND;

var<private> dt: f32;
var<private> params: Params;
var<private> viewport: vec2f;
var<private> pointer: vec3f;
var<private> pointer_active: bool;
// The instance's position.
var<private> origin: vec3f;

// Birth inputs: `shape`, `event` and `parent`. A member is stored only if something reads it after birth.
struct Shape {
  normal: vec3f,
  color: vec4f,
  grid: vec3f,
}

struct Event {
  normal: vec3f,
}

var<private> shape: Shape;
var<private> event: Event;
var<private> parent: Parent;
// A ribbon joins only particles with the same id.
var<private> ribbon_id: u32;

// The solver's persistent per-particle state. See sim/solvers/NAME/solver.wgsl.
var<private> solver_state: vec4u;

// A morph's spawn modules, which the generated code runs, and what its module returns.
alias MorphTarget = u32;

struct Morph {
  amount: f32,
}

// A particle's stored position and velocity are the morphed ones, which is all that draws and events need. This is what
// it would have been, and is what the other modules update. See sim/morph/.
struct Unmorphed {
  // From the storage origin.
  position: vec3f,
  velocity: vec3f,
  // The sample of the source that stands for it in the pairing.
  sample: u32,
  color: vec4f,
  normal: vec3f,
}

var<private> unmorphed: Unmorphed;

// For interpolating through a collision: the position at the start of the step, and the time of the last contact, in
// steps before the step's end. That is negative if there was no contact.
struct LastBounce {
  start: vec3f,
  steps_ago: f32,
}

var<private> last_bounce: LastBounce;

// At birth: the emitter's `position`, before shapes add to it.
var<private> birth_center: vec3f;
// After integration: the previous position, and the acceleration at the new one.
var<private> move_start: vec3f;
var<private> move_acceleration: vec3f;
// How many steps before the step's end the current solver substep ends.
var<private> move_end_steps_ago: f32;

var<private> instance_index: u32;
var<private> member_index: u32;
var<private> clock_steps_ago: f32;
var<private> fractional_seconds: f32;
var<private> particle_seed: u32;
var<private> module_rng_state: u32;

// Times within a step are given as `steps_ago`: steps before its end.
fn set_clock(steps_ago: f32) {
  clock_steps_ago = steps_ago;
  fractional_seconds = table.rows[instance_index].instance.fractional_seconds - steps_ago * STEP_SECONDS;
  time = f32(table.rows[instance_index].instance.whole_seconds) + fractional_seconds;
}

fn world_from_local_at(steps_ago: f32) -> mat3x4f {
  let after = table.rows[instance_index].instance.world_from_local_after;
  return after + (table.rows[instance_index].instance.world_from_local_before - after) * steps_ago;
}

// The largest scale factor of an affine matrix.
fn max_scale_of(rows: mat3x4f) -> f32 {
  return sqrt(largest_of((rows[0] * rows[0] + rows[1] * rows[1] + rows[2] * rows[2]).xyz));
}

// Sets `origin` and `pointer`, in simulation space.
fn set_origin_and_pointer(world_from_local: mat3x4f, world_pointer: vec3f) {
  origin = select(vec4f(0.0, 0.0, 0.0, 1.0) * world_from_local, vec3f(), LOCAL_SPACE);
  pointer = world_pointer;
  if LOCAL_SPACE {
    pointer = vec4f(world_pointer, 1.0) * affine_inverse(world_from_local);
  }
}

// Sets the inputs to the values that are constant through the step, which is how most of an effect sees them.
fn use_step_inputs() {
  params = table.rows[instance_index].params[0];
  set_origin_and_pointer(table.rows[instance_index].instance.world_from_local_after, table.inputs.pointer);
}

// Sets the clock, and interpolates the inputs to that time, for moving emitters and swept colliders.
fn interpolate_inputs(steps_ago: f32) {
  set_clock(steps_ago);
  params = mix_params(table.rows[instance_index].params[PARAM_SETS - 1u],
    table.rows[instance_index].params[PARAM_SETS / 2u], steps_ago);
  set_origin_and_pointer(world_from_local_at(steps_ago), interpolated_pointer());
}

fn enter_instance(index: u32) {
  instance_index = index;
  member_index = table.rows[index].emitter.member;
  use_step_inputs();
  viewport = table.inputs.viewport;
  pointer_active = table.inputs.pointer_active != 0u;
  dt = STEP_SECONDS;
  set_clock(0.0);
}

fn has_flag(flag: u32) -> bool {
  return (table.rows[instance_index].instance.flags & flag) != 0u;
}

// The id that seeds per-emitter random numbers, such as those of rates and bursts.
const NO_PARTICLE = 0xffffffffu;

// Seeds the particle's random numbers. The seed is mixed in twice, so that two seeds do not give the same particles
// with permuted ids. The particles of a strand share theirs.
fn enter_particle(id: u32) {
  let seed = table.rows[instance_index].instance.seed;
  particle_seed = hash((id / STRAND_LENGTH) ^ (seed * 0x9e3779b9u)) + seed * 0x85ebca6bu;
}

// A stateless random number in [0, 1). `site` is a hash of the call's location in the effect file.
fn random_at(site: u32) -> f32 {
  return unit_float(hash(particle_seed ^ site));
}

fn random_step_at(site: u32) -> f32 {
  return random_at(hash(site + hash(table.rows[instance_index].instance.step)));
}

fn random_vec4_at(site: u32) -> vec4f {
  return vec4f(random_at(hash(site)), random_at(hash(site + 1u)), random_at(hash(site + 2u)), random_at(site));
}

fn random_direction_at(site: u32) -> vec3f {
  return on_unit_sphere(2.0 * random_at(site) - 1.0, random_at(hash(site)));
}

// For modules: each call gives the next number of a sequence that is fixed for the particle.
fn random_bits() -> u32 {
  module_rng_state = hash(module_rng_state + 1u);
  return hash(particle_seed ^ module_rng_state);
}

fn random() -> f32 {
  return unit_float(random_bits());
}

fn random_step() -> f32 {
  module_rng_state = hash(module_rng_state + 1u);
  return random_step_at(module_rng_state);
}

fn random_direction() -> vec3f {
  let z = 2.0 * random() - 1.0;
  return on_unit_sphere(z, random());
}

// fract(per_second * time), without loss of precision as time grows: whole seconds are multiplied in wrapping 0.32
// fixed point.
fn cycle(per_second: f32) -> f32 {
  let fixed_rate = u32(fract(abs(per_second)) * 4294967296.0);
  let whole_phase = unit_float(fixed_rate * table.rows[instance_index].instance.whole_seconds);
  return fract(sign(per_second) * whole_phase + per_second * fractional_seconds);
}

// Snaps to a whole step if within rounding error of one, so that 0.35 s is exactly 21 steps of 1/60.
fn to_steps(seconds: f32) -> f32 {
  const SNAP_EPSILON = 2e-7;
  let steps = seconds * STEPS_PER_SECOND;
  return select(steps, round(steps), abs(steps - round(steps)) <= steps * SNAP_EPSILON);
}

// A constant where the pool is not shared, so that the uniforms are then at constant offsets.
fn pool_member() -> u32 {
  return select(0u, member_index, MAX_MEMBERS > 1u);
}

fn identity_words(index: u32) -> vec4u {
  return emitter_identity[pool_member() * IDENTITY_COUNT + index];
}

fn tunable_words(index: u32) -> vec4u {
  return tunables[pool_member() * TUNABLE_COUNT + index];
}

fn tunable_f32(index: u32) -> f32 {
  return bitcast<f32>(tunable_words(index).x);
}

fn tunable_vec3f(index: u32) -> vec3f {
  return bitcast<vec3f>(tunable_words(index).xyz);
}

fn tunable_vec4f(index: u32) -> vec4f {
  return bitcast<vec4f>(tunable_words(index));
}

// A uniform integer between the two, inclusive, from `u` in [0, 1).
fn count_between(low: u32, high: u32, u: f32) -> u32 {
  let span = max(low, high) - min(low, high);
  return min(low, high) + min(u32(u * (f32(span) + 1.0)), span);
}
