// Chooses each instance's stiffness for this step, as a speed of sound, and as many substeps as that needs.
#import "shared/crowd.wgsl"
#import "crowd/peaks.wgsl"

@group(0) @binding(0) var<uniform> crowd: Crowd;
@group(0) @binding(1) var<storage, read_write> emissions: array<Emission>;
@group(0) @binding(2) var<storage, read_write> segments: array<Segment>;
@group(0) @binding(3) var<storage, read_write> rounds: Rounds;

// The square of the speed of sound, over acceleration times depth. At rest that compresses the fluid by about 1.5%.
const STIFFNESS = 40.0;
// Sound is at least this many times as fast as any impact.
const IMPACT_MARGIN = 2.0;
// The share of the reach that sound may cross in a substep.
const COURANT = 0.65;
// Likewise the most viscosity, times the substep, over the reach squared.
const DIFFUSION = 0.012;
// Viscosity that damps the particles' own jostling, over sound speed times reach. There is more of it once nothing
// moves past its neighbours at over this share of that speed, so that the fluid goes still.
const JOSTLE_DAMPING = 0.005;
const CALM_DAMPING = 0.016;
const CALM = 0.01;
// Seconds in which a stiffness that is no longer needed falls by a factor of e. A sudden fall would show as a slump.
const SOFTENING_TIME = 2.0;

fn peaks_from(instance: u32, first: u32) -> vec3f {
  return vec3f(peak(instance, first), peak(instance, first + 1u), peak(instance, first + 2u));
}

fn survivors(instance: u32) -> u32 {
  var count = 0u;
  for (var s = instance * crowd.instance_segments; s < (instance + 1u) * crowd.instance_segments; s++) {
    count += segments[s].filled - segments[s].births;
  }
  return count;
}

@compute @workgroup_size(BLOCK_SLOTS)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let instance = id.x;
  if instance >= crowd.instances || segments[instance * crowd.instance_segments].stepping == 0u {
    return;
  }
  let last = emissions[instance].pace;
  let closing = bitcast<f32>(atomicExchange(&emissions[instance].closing, 0u));
  var pace = Pace();
  pace.first_joining = last.next_joining;
  pace.next_joining = emissions[instance].plan.first_id;
  pace.spacing = peak(instance, SPACING_PEAK);
  if pace.spacing > 0.0 {
    let is_planar = peak(instance, PLANAR_PEAK) > 0.0;
    pace.is_planar = u32(is_planar);
    pace.reach = pace.spacing * select(2.0, 2.5, is_planar);
    // Its side, if it were gathered in a cube. Parts that are far apart can make its extent far more than it could ever be deep.
    let size = pace.spacing * pow(f32(survivors(instance)), select(1.0 / 3.0, 0.5, is_planar));
    let depth = min(peaks_from(instance, HIGH_PEAK) + peaks_from(instance, LOW_PEAK) + pace.spacing, vec3f(4.0 * size));
    let needed = max(sqrt(STIFFNESS * length(peaks_from(instance, ACCELERATION_PEAK) * depth)), IMPACT_MARGIN * closing);
    let speed = max(needed, last.sound_speed * exp(-1.0 / (SOFTENING_TIME * STEPS_PER_SECOND)));
    let viscosity = peak(instance, VISCOSITY_PEAK);

    let substep_rate = max(speed / (COURANT * pace.reach), viscosity / (DIFFUSION * pace.reach * pace.reach));
    let asked = substep_rate / (f32(ROUND_SUBSTEPS) * STEPS_PER_SECOND);
    let round_count = u32(clamp(ceil(asked), 1.0, f32(STEP_ROUNDS)));
    if asked > 1.25 * f32(STEP_ROUNDS) {
      concede(instance, SOFTENED);
    }
    pace.substeps = round_count * ROUND_SUBSTEPS;
    pace.substep_seconds = 1.0 / (f32(pace.substeps) * STEPS_PER_SECOND);
    let fastest = COURANT * pace.reach / pace.substep_seconds;
    // Whatever the step, a fluid that nothing presses on is as stiff as 240 substeps a second allow.
    pace.sound_speed = min(max(speed, COURANT * pace.reach * 240.0), fastest);
    let scale = pace.sound_speed * pace.reach;
    let calm = saturate(2.0 - closing / (CALM * pace.sound_speed));
    pace.viscosity = max(min(viscosity, DIFFUSION * pace.reach * fastest / COURANT) + JOSTLE_DAMPING * scale, calm * CALM_DAMPING * scale);
    pace.relaxing = min(pace.substep_seconds * pace.sound_speed / (0.6 * size), 0.1);
    atomicMax(&rounds.left, round_count);
  }
  emissions[instance].pace = pace;
}
