// Under load, fewer particles stand for all. Each has a fixed rank, and the same ranks go first from the simulation as
// from the picture, so what is left is a fair sample, and a true part of the whole effect.
#import "lib/effect.wgsl"

// A longer life is never cut short, since the particle would be missed for that long after the load has gone.
const LONGEST_THINNED_LIFE = 10.0;

const RANK_SITE = 0x7417217eu;

fn rank() -> f32 {
  return random_at(RANK_SITE);
}

fn can_be_thinned(p: Particle) -> bool {
  return MAY_BE_THINNED && p.lifetime <= LONGEST_THINNED_LIFE;
}
