// What choose_step.wgsl decides for an instance in each step, and the max-reductions that it decides from.
#import "sim/maxima.wgsl"

const SPACING_MAX = FIRST_SOLVER_MAX;
const VISCOSITY_MAX = FIRST_SOLVER_MAX + 1u;
const PLANAR_MAX = FIRST_SOLVER_MAX + 2u;
// Three slots each, one for each axis.
const POSITION_MAX = FIRST_SOLVER_MAX + 3u;
const NEGATED_POSITION_MAX = FIRST_SOLVER_MAX + 6u;
const ACCELERATION_MAX = FIRST_SOLVER_MAX + 9u;

struct StepParameters {
  substeps: u32,
  is_planar: bool,
  // Particles with ids from the first of these up to the second are new to the solver in this step.
  first_new_id: u32,
  end_new_id: u32,
  substep_seconds: f32,
  support_radius: f32,
  spacing: f32,
  sound_speed: f32,
  viscosity: f32,
  // The fraction by which a density offset approaches its target in a substep.
  relaxation: f32,
}

fn load_step_parameters(instance: u32) -> StepParameters {
  let a = emissions[instance].solver_words[0];
  let b = bitcast<vec4f>(emissions[instance].solver_words[1]);
  let c = bitcast<vec2f>(emissions[instance].solver_words[2].xy);
  return StepParameters(a.x, a.y != 0u, a.z, a.w, b.x, b.y, b.z, b.w, c.x, c.y);
}

fn store_step_parameters(instance: u32, s: StepParameters) {
  emissions[instance].solver_words = array(
    vec4u(s.substeps, u32(s.is_planar), s.first_new_id, s.end_new_id),
    bitcast<vec4u>(vec4f(s.substep_seconds, s.support_radius, s.spacing, s.sound_speed)),
    bitcast<vec4u>(vec4f(s.viscosity, s.relaxation, 0.0, 0.0)),
  );
}

// The greatest speed at which particles have approached each other or a wall. Bits of positive floats order as they do.
fn record_approach_speed(instance: u32, speed: f32) {
  if speed > bitcast<f32>(atomicLoad(&emissions[instance].solver_counter)) {
    atomicMax(&emissions[instance].solver_counter, bitcast<u32>(speed));
  }
}

fn take_approach_speed(instance: u32) -> f32 {
  return bitcast<f32>(atomicExchange(&emissions[instance].solver_counter, 0u));
}
