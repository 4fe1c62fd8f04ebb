// Neighbour lists are rebuilt once in each round of this many substeps.
const ROUND_SUBSTEPS = 4u;
const MAX_ROUNDS_PER_SECOND = 960u;
const MAX_ROUNDS_PER_STEP = 128u;
// Twice as many as a particle has at rest.
const MAX_NEIGHBOURS = 64u;
const MAX_WALLS = 3u;
// See particles.wgsl.
const SPH_PLANES = 6u;

// The indirect arguments of a round's kernels, and how many rounds are still to come.
struct Rounds {
  workgroups: vec3u,
  left: atomic<u32>,
}
