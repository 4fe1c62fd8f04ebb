// Tile binning: the compute rasteriser bins each sprite by the tile that holds its top left pixel. In pixels.
const TILE_SIZE = 16u;
// The widest sprite that is binned by tile, in pixels. An antialiased hard edge adds one more.
const MAX_TILED_WIDTH = 16u;
// The most sprites in one TileJob, so that a dense tile is split among workgroups.
const MAX_JOB_SPRITES = 4096u;

// A tile's sprites are sorted by size, so that the invocations of a subgroup loop over similar numbers of pixels.
const SIZE_CLASSES = 8u;

// Wider sprites that compute draws go in two bins, before the tiles' bins. A large sprite gets one workgroup, and a
// huge one several.
const LARGE_BIN = 0u;
const HUGE_BIN = 1u;
const FIRST_TILE_BIN = 2u;
const MAX_LARGE_WIDTH = 64u;
const GROUPS_PER_HUGE_SPRITE = 64u;

const SOFT = 0u;
const DISC = 1u;
const SQUARE = 2u;

struct View {
  clip_from_world: mat4x4f,
  size: vec2u,
  tiles: vec2u,
  // Pixels that one world unit covers where clip w is 1.
  pixels_per_unit: f32,
  // Physical pixels per logical pixel, and the width of a point in whole physical pixels.
  pixel_ratio: f32,
  point_width: u32,
  drawn_share: f32,
  dividing_width: f32,
  // Sprites wider than `dividing_width` go to the hardware rasteriser if their brightest channel reaches this.
  min_hardware_intensity: f32,
  has_depth: u32,
  // The hardware draws only the sprites in the wide list.
  wide_only: u32,
  // 1, or -1 where depth is reversed.
  depth_sign: f32,
  samples: u32,
  // The camera's axes in world space, and its homogeneous position: with w = 0, the direction to an orthographic
  // camera.
  right: vec3f,
  up: vec3f,
  forward: vec3f,
  eye: vec4f,
  // Linearises a depth-buffer value d: (x d + y) / (z d + w).
  distance_from_depth: vec4f,
  light_direction: vec3f,
  light_color: vec3f,
  ambient: vec3f,
}

struct DepthMergeParams {
  depth_sign: f32,
  has_host_depth: u32,
  has_particles: u32,
}

// Sort keys. Ribbons are sorted by the last three, in that order.
const BY_DEPTH = 0u;
const BY_AGE = 1u;
const BY_INSTANCE = 2u;
const BY_STRAND = 3u;
// The key of an item that is not drawn, which sorts last.
const CULLED_KEY = 0xffffffffu;

struct SortKeyParams {
  by: u32,
  // The first sort of a draw: the items are in storage order, and have not been counted.
  is_first: u32,
}

// The sprites of the two wide bins, with the indirect arguments for drawing them. A kernel that is dispatched
// indirectly reads its number of workgroups from such arguments: on Direct3D 12 the built-in value can be 0.
struct WideBins {
  workgroups: vec3u,
  starts: vec2u,
  counts: vec2u,
}

// Totals over all tiles, after the indirect arguments for dispatching the tile jobs.
struct TileTotals {
  workgroups: array<atomic<u32>, 3>,
  tile_jobs: atomic<u32>,
  sprites: atomic<u32>,
}

// A sprite's counter (bin * SIZE_CLASSES + size class), and its index among that counter's sprites.
struct BinEntry {
  size_class: u32,
  rank: u32,
}

// One workgroup's work: a range of one tile's sorted sprites.
struct TileJob {
  tile: u32,
  // The side, in pixels, of the square from the tile's origin that they can touch.
  reach: u32,
  first: u32,
  count: u32,
}

// Marked wide sprites are counted in groups of 256 blocks, of which a chunk has at most this many.
const MAX_MARK_GROUPS = 256u;
const MARK_GROUP_ITEMS = 65536u;
