// The compute rasteriser sorts sprites by the tile that holds their top left pixel.
const TILE = 16u;
// The widest sprite that it sorts. A hard edge takes one pixel more.
const WIDEST_TILED = 16u;
// The most sprites that one workgroup adds up, so that a crowded tile is shared out.
const RUN_SPRITES = 4096u;

// A tile's sprites lie in order of size, so that invocations which run in step have as many pixels each.
const SIZE_CLASSES = 8u;

// Wider sprites that compute draws are sorted too, into two bins that come before the tiles'. One workgroup draws a
// large sprite, and several share a huge one.
const LARGE_BIN = 0u;
const HUGE_BIN = 1u;
const FIRST_TILE_BIN = 2u;
const WIDEST_LARGE = 64u;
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
  // Pixels in a logical pixel's side, and the whole number of them that a point covers.
  pixel_ratio: f32,
  point_width: u32,
  drawn_share: f32,
  dividing_width: f32,
  // Wider sprites go to the hardware if they are at least this bright.
  dividing_light: f32,
  has_depth: u32,
  // The hardware draws only the sprites in the wide list.
  wide_only: u32,
  // 1, or -1 where depth is reversed.
  depth_sign: f32,
  samples: u32,
  // The screen's axes in the world, and the camera: a point, or with w = 0 the way to one that is infinitely far.
  right: vec3f,
  up: vec3f,
  forward: vec3f,
  eye: vec4f,
  // How far forward a depth d is: (x d + y) / (z d + w).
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

// What items are sorted by. Ribbons need the last three, in turn.
const BY_DEPTH = 0u;
const BY_AGE = 1u;
const BY_INSTANCE = 2u;
const BY_STRAND = 3u;
// The key that puts an item after all others.
const NOT_SHOWN = 0xffffffffu;

struct SortKeyParams {
  by: u32,
  // The items are in no order yet, and have not been counted.
  is_first: u32,
}

// The sprites of the two wide bins, with the indirect arguments for drawing them. A kernel that is dispatched
// indirectly reads its number of workgroups from such arguments: on Direct3D 12 the built-in value can be 0.
struct WideBins {
  workgroups: vec3u,
  starts: vec2u,
  counts: vec2u,
}

// What the tiles hold in all, with the indirect arguments for adding it up.
struct TileTotals {
  workgroups: array<atomic<u32>, 3>,
  runs: atomic<u32>,
  sprites: atomic<u32>,
}

// A sprite's class, counting through those of all bins, and its place among that class's sprites.
struct BinEntry {
  size_class: u32,
  rank: u32,
}

// Some of one tile's sprites.
struct Run {
  tile: u32,
  // Pixels each way, from the tile's corner, that they can reach.
  reach: u32,
  first: u32,
  count: u32,
}

// Wide sprites are counted in stretches of 256 blocks, of which a chunk has at most this many.
const STRETCHES = 256u;
const STRETCH_ITEMS = 65536u;
