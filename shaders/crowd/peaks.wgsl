// The largest of each of several measures among an instance's particles. The kernel declares `emissions`.
#import "shared/particles.wgsl"

const REACH_PEAK = 0u;
// Two of them for cloth: along its rows, and along its columns.
const SPACING_PEAK = 1u;
const STRETCH_PEAK = 3u;
const BEND_PEAK = 4u;
const VISCOSITY_PEAK = 5u;
const PLANAR_PEAK = 6u;
// One for each axis.
const HIGH_PEAK = 7u;
const LOW_PEAK = 10u;
const ACCELERATION_PEAK = 13u;

// As words that are in the same order as the numbers, and all above 0.
fn ordered_bits(x: f32) -> u32 {
  let bits = bitcast<u32>(x);
  return select(~bits, bits | 0x80000000u, bits < 0x80000000u);
}

// 0 if no particle has given one.
fn peak(instance: u32, which: u32) -> f32 {
  let word = atomicLoad(&emissions[instance].peaks[which]);
  return bitcast<f32>(select(~word, word & 0x7fffffffu, word >= 0x80000000u || word == 0u));
}

fn concede(instance: u32, what: u32) {
  if (atomicLoad(&emissions[instance].concessions) & what) == 0u {
    atomicOr(&emissions[instance].concessions, what);
  }
}
