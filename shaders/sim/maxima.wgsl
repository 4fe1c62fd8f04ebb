// The results of max-reductions over an instance's particles, which sim/solvers/reduce_maxima.wgsl makes in each step.
#import "sim/emissions.wgsl"

const SEARCH_RADIUS_MAX = 0u;
// The slots from here up to MAXIMA are the solver's.
const FIRST_SOLVER_MAX = 1u;

// An order-preserving map from floats to words above 0, for atomicMax.
fn ordered_bits(x: f32) -> u32 {
  let bits = bitcast<u32>(x);
  return select(~bits, bits | 0x80000000u, bits < 0x80000000u);
}

// 0 if no particle has given a value.
fn maximum(instance: u32, slot: u32) -> f32 {
  let word = atomicLoad(&emissions[instance].maxima[slot]);
  return bitcast<f32>(select(~word, word & 0x7fffffffu, word >= 0x80000000u || word == 0u));
}
