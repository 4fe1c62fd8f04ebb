#import "sim/solvers/cloth/pins.wgsl"
#import "sim/solvers/finish.wgsl"

fn finish_particle(item: u32, before: Particle) {
  _ = update_pin(before);
}
