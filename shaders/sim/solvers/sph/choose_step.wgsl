// Chooses each instance's stiffness for this step, as a speed of sound, and as many substeps as that needs.
#import "sim/active_list.wgsl"
#import "sim/solvers/sph/shared.wgsl"
#import "sim/solvers/sph/step_parameters.wgsl"

@binding(auto) var<storage, read_write> segments: array<Segment>;
@binding(auto) var<storage, read_write> rounds: Rounds;

// The square of the speed of sound, over acceleration times depth. At rest that compresses the fluid by about 1.5%.
const STIFFNESS = 40.0;
// Sound is at least this many times as fast as any impact.
const IMPACT_MARGIN = 2.0;
// The CFL condition: the fraction of the support radius that sound may cross in a substep.
const COURANT_NUMBER = 0.65;
// Likewise the most viscosity, times the substep, over the support radius squared.
const DIFFUSION_NUMBER = 0.012;
// Viscosity that damps particle noise, over sound speed times support radius. There is more of it once no particle
// approaches another at over this Mach number, so that the fluid comes to rest.
const ARTIFICIAL_VISCOSITY = 0.005;
const RESTING_VISCOSITY = 0.016;
const RESTING_MACH = 0.01;
// Seconds in which a stiffness that is no longer needed falls by a factor of e. A sudden fall would show as a slump.
const SOFTENING_TIME = 2.0;
// In spacings.
const SUPPORT_RADIUS = 2.0;
const PLANAR_SUPPORT_RADIUS = 2.5;
// Parts that are far apart make the bounding box overstate the depth, so that is limited to this many times the side of
// a cube of the same volume.
const MAX_DEPTH = 4.0;
// Whatever the step, an unloaded fluid is as stiff as this many substeps a second allow.
const MIN_SUBSTEP_RATE = 240.0;
// The host is warned if the fluid wants this many times the rounds that it can have.
const WARNING_RATIO = 1.25;
// Density offsets relax in the time that sound takes to cross this fraction of the fluid, and by at most this in a substep.
const RELAXATION_LENGTH = 0.6;
const MAX_RELAXATION = 0.1;

fn maximum_vector(instance: u32, first: u32) -> vec3f {
  return vec3f(maximum(instance, first), maximum(instance, first + 1u), maximum(instance, first + 2u));
}

fn survivors(instance: u32) -> u32 {
  var count = 0u;
  for (var s = instance * active_layout.instance_segments; s < (instance + 1u) * active_layout.instance_segments; s++) {
    count += segments[s].filled - segments[s].births;
  }
  return count;
}

@compute @workgroup_size(BLOCK_SLOTS)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let instance = id.x;
  if instance >= active_layout.instances || segments[instance * active_layout.instance_segments].stepping == 0u {
    return;
  }
  let last = load_step_parameters(instance);
  let approach_speed = take_approach_speed(instance);
  var sph = StepParameters();
  sph.first_new_id = last.end_new_id;
  sph.end_new_id = emissions[instance].plan.first_id;
  sph.spacing = maximum(instance, SPACING_MAX);
  if sph.spacing > 0.0 {
    let is_planar = maximum(instance, PLANAR_MAX) > 0.0;
    sph.is_planar = is_planar;
    sph.support_radius = sph.spacing * select(SUPPORT_RADIUS, PLANAR_SUPPORT_RADIUS, is_planar);
    let size = sph.spacing * pow(f32(survivors(instance)), select(1.0 / 3.0, 0.5, is_planar));
    let depth = min(maximum_vector(instance, POSITION_MAX) + maximum_vector(instance, NEGATED_POSITION_MAX) + sph.spacing, vec3f(MAX_DEPTH * size));
    let needed = max(sqrt(STIFFNESS * length(maximum_vector(instance, ACCELERATION_MAX) * depth)), IMPACT_MARGIN * approach_speed);
    let speed = max(needed, last.sound_speed * exp(-1.0 / (SOFTENING_TIME * STEPS_PER_SECOND)));
    let viscosity = maximum(instance, VISCOSITY_MAX);

    let substep_rate = max(speed / (COURANT_NUMBER * sph.support_radius), viscosity / (DIFFUSION_NUMBER * sph.support_radius * sph.support_radius));
    let wanted_rounds = substep_rate / (f32(ROUND_SUBSTEPS) * STEPS_PER_SECOND);
    let round_count = u32(clamp(ceil(wanted_rounds), 1.0, f32(STEP_ROUNDS)));
    if wanted_rounds > WARNING_RATIO * f32(STEP_ROUNDS) {
      set_warning(instance, STIFFNESS_LIMITED);
    }
    sph.substeps = round_count * ROUND_SUBSTEPS;
    sph.substep_seconds = 1.0 / (f32(sph.substeps) * STEPS_PER_SECOND);
    let fastest = COURANT_NUMBER * sph.support_radius / sph.substep_seconds;
    sph.sound_speed = min(max(speed, COURANT_NUMBER * sph.support_radius * MIN_SUBSTEP_RATE), fastest);
    let scale = sph.sound_speed * sph.support_radius;
    let resting = saturate(2.0 - approach_speed / (RESTING_MACH * sph.sound_speed));
    sph.viscosity = max(min(viscosity, DIFFUSION_NUMBER * sph.support_radius * fastest / COURANT_NUMBER) + ARTIFICIAL_VISCOSITY * scale, resting * RESTING_VISCOSITY * scale);
    sph.relaxation = min(sph.substep_seconds * sph.sound_speed / (RELAXATION_LENGTH * size), MAX_RELAXATION);
    atomicMax(&rounds.left, round_count);
  }
  store_step_parameters(instance, sph);
}
