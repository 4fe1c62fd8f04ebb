// A neighbour search keeps no state.
#import "sim/solvers/finish.wgsl"

fn finish_particle(item: u32, before: Particle) {}
