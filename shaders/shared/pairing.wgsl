// A morph pairs as many samples of its source as of its target, by a Knothe-Rosenblatt rearrangement: each set is sorted
// along one axis and cut into slabs, each slab along the next and cut into columns, and each column along the last.
// Samples of equal rank are partners. An instance's table has:
//
//   levels    a texel for each of the source's three SortLevels
//   ranks     a texel for each rank: the source's sorted key at each level, and last its sample
//   partners  for each morph, a word for each sample of its source, which is the previous morph's target
const SORT_LEVELS = 3u;
const MAX_MORPH_SAMPLES = 4194304u;

// One of a set's sorts. It keeps the groups of `group_size` ranks that the earlier ones made.
struct SortLevel {
  // Above 2, the level does not sort.
  axis: u32,
  mean: f32,
  deviation: f32,
  group_size: u32,
}

// The stages of sim/morph/pair.wgsl.
const CHOOSE_LEVELS = 0u;
const WRITE_KEYS = 1u;
const WRITE_PARTNERS = 2u;
const STORE_TABLE = 3u;

struct PairingJob {
  instance: u32,
  morph: u32,
  samples: u32,
  table: u32,
  stage: u32,
  level: u32,
}
