// The compute rasteriser sorts sprites by the tile that holds their top left pixel.
const TILE = 16u;
// The widest footprint that it sorts.
const WIDEST_TILED = 16u;
// The most sprites that one workgroup adds up, so that a crowded tile is shared out.
const RUN_SPRITES = 4096u;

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
  has_depth: u32,
  // The hardware draws only the sprites in the wide list.
  wide_only: u32,
}

// What the tiles hold in all, with the indirect arguments for adding it up.
struct TileTotals {
  workgroups: array<atomic<u32>, 3>,
  runs: atomic<u32>,
  sprites: atomic<u32>,
}

// A sprite's tile, and its place among that tile's sprites.
struct Ticket {
  tile: u32,
  rank: u32,
}

// Some of one tile's sprites.
struct Run {
  tile: u32,
  first: u32,
  count: u32,
}

// Wide sprites are counted in stretches of 256 blocks, of which a chunk has at most this many.
const STRETCHES = 256u;
const STRETCH_ITEMS = 65536u;
