// In place of crowd/neighbours.wgsl for the newborn, who meet nobody before their first whole step.
#import "lib/effect.wgsl"
#import "grid/neighbour.wgsl"

fn neighbours(radius: f32) -> Neighbour {
  return Neighbour();
}

fn next_neighbour(near: ptr<function, Neighbour>) -> bool {
  return false;
}

fn particle_of(near: Neighbour) -> Particle {
  return Particle();
}
