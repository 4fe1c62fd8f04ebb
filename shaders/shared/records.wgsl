// A record is a billboard, point, ribbon segment or triangle in screen space, ready to rasterise. See
// render/shading/record.wgsl and render/triangles/record.wgsl.

// Its flags. With neither of the first two, its shape is a square.
const SOFT_SHAPE = 1u;
const DISC_SHAPE = 2u;
// It is not an axis-aligned square.
const ORIENTED = 4u;
// It does not face the camera, so its depth varies.
const TILTED = 8u;
// It is mapped by a homography, and not an affine matrix.
const PERSPECTIVE = 16u;
const RIBBON = 32u;
// A streak whose size is in pixels, and so as wide on the screen at one end as at the other.
const FIXED_WIDTH = 64u;
const TEXTURED = 128u;
// Its lighting varies from pixel to pixel.
const LIT = 256u;
// Soft particles; or for an opaque record, that it is textured.
const DEPTH_FADE = 512u;
const ALPHA_TESTED = 512u;
// It is shaded as a Surface: it has a material, or is wide enough for the local light to vary across it.
const PER_PIXEL = 1024u;
// By depth of field or motion.
const BLURRED = 2048u;
const HEADER_FLAGS = 4095u;

// The rest are in no header, and only specialise shaders. A flipbook that blends between its frames.
const CROSS_FADED = 4096u;
// One invocation shades all of the record.
const SPLATTED = 8192u;
const MATERIAL = 16384u;
const DISTORTS = 32768u;
const NEAREST_FILTER = 65536u;
const FLIPPED = 131072u;
const FOGGED = 262144u;
const BANDED = 524288u;
// Triangles: of a sheet; with a texture that repeats; and with a colour for each vertex.
const SHEET = 1048576u;
const REPEATS = 2097152u;
const VERTEX_COLORS = 4194304u;

const HAS_LIGHTING_PART = LIT | DEPTH_FADE | PER_PIXEL;
const IS_PROJECTIVE = PERSPECTIVE | RIBBON;

// Its length, in vec4s: the head, one for each of four optional parts, those of its kind, and those of PER_PIXEL.
const HEAD_VECTORS = 2u;
const PERSPECTIVE_VECTORS = 3u;
const RIBBON_VECTORS = 7u;

// A triangle's, and what VERTEX_COLORS and a view with blur add to that.
const TRIANGLE_VECTORS = 12u;
const VERTEX_COLOR_VECTORS = 2u;
const VELOCITY_VECTORS = 2u;

const PER_PIXEL_VECTORS = 4u;
const MAX_VARYINGS = 8u;

// Bits of a material's id, which is 0 without modules.
const HAS_MODULES = 1u;
const MOVES_UV = 2u;

// How a record's texture is addressed. The low byte is the dither seed.
const FLIP_X = 256u;
const FLIP_Y = 512u;
const NEAREST = 1024u;

const MAX_RANK = 16383u;

// Records are stored in a texture, which can be far larger than a storage binding. It starts with an empty record,
// and then the constants of the draws' materials.
const HEAP_WIDTH = 8192u;
const HEAP_STRIP_ROWS = 8u;
const NULL_RECORD_VECTORS = 2u;

// A workgroup's 256 ribbon nodes make this many segments, as the mitres at both ends need their neighbours.
const RIBBON_BLOCK_SEGMENTS = 253u;

// The records that one workgroup of a draw's expand kernel wrote: `count` for the ordered list, and then the splats.
struct BlockRange {
  address: u32,
  stride: u32,
  // In `record_keys`.
  first_key: u32,
  count: u32,
  splats: u32,
}

// `record_totals` has a row of (records, vectors) for the allocator, one for small draws, one for the blocks that
// have PER_PIXEL records, and one for each group of 256 blocks.
const ALLOCATOR_ROW = 0u;
const SMALL_DRAWS_ROW = 1u;
const PER_PIXEL_ROW = 2u;
const FIRST_GROUP_ROW = 3u;
const GROUP_BLOCKS = 256u;
// Blocks that one workgroup of render/raster/list.wgsl copies.
const LIST_BLOCKS = 8u;

// What to do about more records than there is room for. All zeros draws them all.
struct Overflow {
  // They fitted, so the second expansion has nothing to do.
  has_fitted: u32,
  thins_small_draws: u32,
  dropped_fraction: f32,
}

// The most workgroups that share the records when binning. Each takes a multiple of the second number, which is small,
// since a few wide records can make many entries.
const MAX_BINNING_GROUPS = 1024u;
const MIN_BINNING_RECORDS = 32u;

// The sort's job, and indirect arguments: for drawing the records as quads and as points, and for binning them.
struct RecordList {
  workgroups: vec3u,
  count: u32,
  quads: vec4u,
  points: vec4u,
  binning_groups: vec3u,
  records_per_group: u32,
  // Whether any is PER_PIXEL.
  has_per_pixel: u32,
}

// The capacities of one list of records.
struct ListLimits {
  records: u32,
  vectors: u32,
  blocks: u32,
  // The address of the first record.
  first_vector: u32,
  // A draw with at least this many blocks of particles is dense. Its small additive sprites become splats, and its
  // opaque points are culled by each other.
  dense_blocks: u32,
  // For a list that has only part of one draw's triangles: the first of its blocks.
  first_block: u32,
}

// Maxima since they were last read, as the bits of floats.
struct DrawCounters {
  dropped_fraction: atomic<u32>,
  overdraw: atomic<u32>,
}
