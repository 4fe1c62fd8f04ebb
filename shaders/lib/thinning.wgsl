// Particle LOD: under load, only a fraction of the particles is simulated or drawn. Each has a fixed random rank, and
// simulation and drawing both drop the highest first, so what remains is an unbiased subset of the full effect.
#import "lib/effect.wgsl"

// In seconds. Longer-lived particles are never culled, since they would stay missing long after the load has gone.
const MAX_THINNED_LIFETIME = 10.0;

const RANK_SITE = 0x7417217eu;

fn thinning_rank() -> f32 {
  return random_at(RANK_SITE);
}

fn can_be_thinned(p: Particle) -> bool {
  return MAY_BE_THINNED && p.lifetime <= MAX_THINNED_LIFETIME;
}
