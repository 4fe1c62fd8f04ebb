// Takes the place of query.wgsl for newborn particles, which have no neighbours before their first whole step.
#import "lib/effect.wgsl"
#import "sim/spatial_hash/neighbour.wgsl"

fn neighbours(radius: f32) -> Neighbour {
  return Neighbour();
}

fn next_neighbour(near: ptr<function, Neighbour>) -> bool {
  return false;
}

fn particle_of(near: Neighbour) -> Particle {
  return Particle();
}
