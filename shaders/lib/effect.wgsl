// What an effect's expressions and modules can see. The generated code declares Particle, Parent and Params.
#import "shared/particles.wgsl"
#import "lib/angles.wgsl"
#import "lib/hash.wgsl"
#import "lib/math.wgsl"
#import "lib/noise.wgsl"

struct InstanceRow {
  instance: Instance,
  // As they hold through the step. If anything moves along with them, then also at its start and its end.
  params: array<Params, PARAM_SETS>,
  // The births that the host has asked of each emitter.
  fired: array<vec4u, FIRED_VECTORS>,
}

struct InstanceTable {
  inputs: Inputs,
  rows: array<InstanceRow>,
}

@binding(auto) var<storage> table: InstanceTable;
// The numbers written in the effect file. They are here, not in the code, so that changing one compiles nothing.
@binding(auto) var<uniform> tunables: array<vec4u, TUNABLE_COUNT>;

// What a module returns to push a particle: dv/dt = acceleration - drag * velocity.
struct Force {
  acceleration: vec3f,
  drag: f32,
}

fn add_forces(a: Force, b: Force) -> Force {
  return Force(a.acceleration + b.acceleration, a.drag + b.drag);
}

const STEP_SECONDS = 1.0 / STEPS_PER_SECOND;

var<private> time: f32;
var<private> dt: f32;
var<private> params: Params;
var<private> viewport: vec2f;
var<private> pointer: vec3f;
var<private> pointer_active: bool;
// Where the instance is.
var<private> origin: vec3f;

// What a particle is given at birth. Each part is stored only if something reads it later.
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
// Ribbons join only particles that agree in this.
var<private> ribbon_id: u32;

// What the emitter's solver keeps for each particle from step to step. See sim/solvers/NAME/solver.wgsl.
var<private> solver_state: vec4u;

// A step's move, if a collider bent it: where it began, and how many steps before its end it last touched. That is
// negative if it never did.
struct LastBounce {
  start: vec3f,
  ago: f32,
}

var<private> last_bounce: LastBounce;

// At birth: the emitter's `position`, before shapes add to it.
var<private> birth_center: vec3f;
// After a move: where it began, and the acceleration at its end.
var<private> move_start: vec3f;
var<private> move_acceleration: vec3f;
// A solver's moves end before the step does, by this many steps.
var<private> move_end_ago: f32;

var<private> instance_index: u32;
var<private> clock_ago: f32;
var<private> part_second: f32;
var<private> particle_key: u32;
var<private> module_site: u32;

// Instants within a step are given as `ago`: steps before its end.
fn set_clock(ago: f32) {
  clock_ago = ago;
  part_second = table.rows[instance_index].instance.part_second - ago * STEP_SECONDS;
  time = f32(table.rows[instance_index].instance.whole_seconds) + part_second;
}

fn world_from_local_at(ago: f32) -> mat3x4f {
  let after = table.rows[instance_index].instance.world_from_local_after;
  return after + (table.rows[instance_index].instance.world_from_local_before - after) * ago;
}

fn longest_axis_of(rows: mat3x4f) -> f32 {
  return sqrt(largest_of((rows[0] * rows[0] + rows[1] * rows[1] + rows[2] * rows[2]).xyz));
}

// Sets `origin` and `pointer`, in the space that the particles live in.
fn set_origin_and_pointer(world_from_local: mat3x4f, world_pointer: vec3f) {
  origin = select(vec4f(0.0, 0.0, 0.0, 1.0) * world_from_local, vec3f(), LOCAL_SPACE);
  pointer = world_pointer;
  if LOCAL_SPACE {
    pointer = vec4f(world_pointer, 1.0) * inverse_of(world_from_local);
  }
}

// The inputs as most of an effect sees them: the same all through a step.
fn hold_inputs() {
  params = table.rows[instance_index].params[0];
  set_origin_and_pointer(table.rows[instance_index].instance.world_from_local_after, table.inputs.pointer);
}

// The clock and the inputs as they are on their way through the step, for what must be swept along with them.
fn sweep_inputs(ago: f32) {
  set_clock(ago);
  params = mix_params(table.rows[instance_index].params[PARAM_SETS - 1u], table.rows[instance_index].params[PARAM_SETS / 2u], ago);
  set_origin_and_pointer(world_from_local_at(ago), swept_pointer());
}

fn enter_instance(index: u32) {
  instance_index = index;
  hold_inputs();
  viewport = table.inputs.viewport;
  pointer_active = table.inputs.pointer_active != 0u;
  dt = STEP_SECONDS;
  set_clock(0.0);
}

fn has_flag(flag: u32) -> bool {
  return (table.rows[instance_index].instance.flags & flag) != 0u;
}

// Rates, bursts and the like draw their random numbers as this particle would.
const NO_PARTICLE = 0xffffffffu;

// The seed enters twice, so that no seed's particles are another's under different ids.
fn enter_particle(id: u32) {
  let seed = table.rows[instance_index].instance.seed;
  particle_key = hash(id ^ (seed * 0x9e3779b9u)) + seed * 0x85ebca6bu;
}

// `site` stands for a place in the effect file.
fn random_at(site: u32) -> f32 {
  return unit_float(hash(particle_key ^ site));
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

// In a module each call gives the next number of a sequence that is fixed for the particle.
fn random_bits() -> u32 {
  module_site = hash(module_site + 1u);
  return hash(particle_key ^ module_site);
}

fn random() -> f32 {
  return unit_float(random_bits());
}

fn random_step() -> f32 {
  module_site = hash(module_site + 1u);
  return random_step_at(module_site);
}

fn random_direction() -> vec3f {
  let z = 2.0 * random() - 1.0;
  return on_unit_sphere(z, random());
}

// fract(per_second * time), as precise after a year as at the start: whole seconds multiply as wrapping integers.
fn cycle(per_second: f32) -> f32 {
  let each_second = u32(fract(abs(per_second)) * 4294967296.0);
  let whole = unit_float(each_second * table.rows[instance_index].instance.whole_seconds);
  return fract(sign(per_second) * whole + per_second * part_second);
}

// A time within rounding of a step's end is that end, so that 0.35 s means 21 steps of 1/60.
fn to_steps(seconds: f32) -> f32 {
  let steps = seconds * STEPS_PER_SECOND;
  return select(steps, round(steps), abs(steps - round(steps)) <= steps * 2e-7);
}

fn tuned_number(index: u32) -> f32 {
  return bitcast<f32>(tunables[index].x);
}

fn tuned_vector(index: u32) -> vec3f {
  return bitcast<vec3f>(tunables[index].xyz);
}

fn tuned_color(index: u32) -> vec4f {
  return bitcast<vec4f>(tunables[index]);
}

// How far `x` is along a piece of a curve. A piece of no length is a jump.
fn along(piece: vec3f, x: f32) -> f32 {
  if is_nan(x) {
    return x;
  }
  return select(saturate((x - piece.x) / (piece.y - piece.x)), step(piece.x, x), piece.y <= piece.x);
}

fn to_count(x: f32) -> u32 {
  return select(0u, u32(clamp(floor(x), 0.0, 4e9)), is_finite(x));
}

fn count_between(low: u32, high: u32, chance: f32) -> u32 {
  let span = max(low, high) - min(low, high);
  return min(low, high) + min(u32(chance * (f32(span) + 1.0)), span);
}
