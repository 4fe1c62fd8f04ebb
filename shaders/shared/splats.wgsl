// A splat is a small additive record in a view where nothing blended can cover it. It needs no order, so it is binned
// by a counting sort and summed in fixed point. See render/splat/sprites.wgsl.

// In pixels. A splat belongs to the tile that holds its top left corner.
const SPLAT_TILE_SIZE = 16u;
// That of a sprite of 16 with its antialiasing.
const MAX_SPLAT_WIDTH = 17u;
// A tile's splats are grouped by width, so that a subgroup's invocations finish together. A bin is a class of a tile.
const SIZE_CLASSES = 8u;
const NO_BIN = 0xffffffffu;

const MAX_JOB_SPLATS = 4096u;

// One workgroup's part of a tile's splats.
struct SplatJob {
  corner: vec2u,
  // The rows of pixels that they can touch.
  rows: u32,
  first: u32,
  count: u32,
}

struct SplatTotals {
  splats: atomic<u32>,
  jobs: atomic<u32>,
}

// Dense points that are out of focus are summed in layers by the diameter of their circles of confusion. Layer 0 is the
// accumulator's own pixels. See render/splat/defocus.wgsl.
const DEFOCUS_LAYERS = 14u;
// In texels: the most that a layer's circle extends from its centre, and so the margin round the view.
const DEFOCUS_MARGIN = 4u;

struct DefocusLayer {
  size: vec2u,
  // In the accumulator, in texels.
  first: u32,
  // Each texel is 2^shift pixels wide.
  shift: u32,
}

struct DefocusParams {
  layer: u32,
}
