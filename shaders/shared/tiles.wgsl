// The compute rasteriser's tiles, in pixels. An invocation blends a quad of 2 by 2.
const TILE_SIZE = 32u;
const TILE_QUADS = 16u;
const TILE_PIXELS = 1024u;

// Records are binned by tile; or, if that would make too many entries, by squares of 2^level tiles. The levels that are
// tried are seven from `first_level` on, and then one bin for the whole view.
const BIN_LEVELS = 8u;
const MAX_BINS = 65536u;

// Records that a tile's workgroup loads at a time.
const TILE_BATCH = 256u;
// A tile with many entries is split into jobs. At most this many such jobs exist.
const MAX_SPLIT_JOBS = 2048u;

struct BinParams {
  tiles: vec2u,
  first_level: u32,
  max_entries: u32,
  // How far the sort has rotated the entries' keys, in bits.
  key_rotation: u32,
  // 0 if tiles are never split.
  split_jobs: u32,
}

// The entries' sort job, and what else was chosen on the GPU.
struct BinPlan {
  workgroups: vec3u,
  entries: u32,
  level: u32,
  // The most entries in one job.
  job_entries: u32,
  // As in RecordList.
  has_per_pixel: u32,
}

// A tile's range of the sorted entries, and of the split jobs if it has more than one.
struct Tile {
  first: u32,
  end: u32,
  first_job: u32,
  jobs: u32,
}

// Which records a pass draws, if transparent surfaces divide them. See render/shading/split.wgsl.
const ALL_SIDES = 0u;
const BACK_SIDE = 1u;
const MIDDLE_SIDE = 2u;
const FRONT_SIDE = 3u;

struct LayerParams {
  side: u32,
  // It draws only the pixels on depth edges, as their far samples see them.
  is_far: u32,
  // It mixes `far_layer` in at depth edges.
  has_far: u32,
  // It goes over `under_layer`.
  has_under: u32,
  // It writes `edge_alphas`.
  has_edge_alphas: u32,
  // It writes `layer_motion`; and an earlier step has too.
  has_motion: u32,
  keeps_motion: u32,
  // It adds the accumulator's light.
  has_splats: u32,
  // The hardware has no depth attachment to test against.
  tests_depth: u32,
  // Both tile kernels are dispatched, and the list decides which one runs.
  has_both_kernels: u32,
}
