// A workgroup visits one tile's records front to back, a batch at a time.
//
// A record's box is separable, so the batch's records that touch a quad are the AND of a bit mask for its column and
// one for its row. Each invocation visits only those, which is what makes the smallest sprites as cheap, pixel for
// pixel, as the largest. It needs no subgroups, and no atomics on colour.
#import "render/raster/blocks.wgsl"
#import "render/raster/entries.wgsl"
#import "render/shading/heap.wgsl"
#extern blend_batch lets_light_through misses_tile

@binding(auto) var<storage> tiles: array<Tile>;

const BATCH_WORDS = TILE_BATCH / 32u;
// A tile's columns of quads, and then its rows.
const LINES = 2u * TILE_QUADS;
const MATRIX_SLOTS = select(1u, TILE_BATCH, (ANY_FLAGS & ORIENTED) != 0u);
const READS_HEAP = (ANY_FLAGS & (TEXTURED | HAS_LIGHTING_PART | BLURRED | IS_PROJECTIVE)) != 0u;

var<workgroup> placements: array<vec4u, TILE_BATCH>;
var<workgroup> shading_vectors: array<vec4u, TILE_BATCH>;
var<workgroup> matrices: array<vec4f, MATRIX_SLOTS>;
var<workgroup> addresses: array<u32, TILE_BATCH>;
// For each record a bit for each line that it touches; and that transposed.
var<workgroup> record_lines: array<u32, TILE_BATCH>;
var<workgroup> line_records: array<u32, BATCH_WORDS * LINES>;
// Whether any pixel still lets light through: as the invocations report it, and as they all read it.
var<workgroup> open_report: atomic<u32>;
var<workgroup> is_open: bool;

// Shading Surfaces takes so many registers that a list with none has a kernel of its own.
fn is_for_other_kernel(params: LayerParams) -> bool {
  return params.has_both_kernels != 0u && (bin_plan.has_per_pixel != 0u) != ((ANY_FLAGS & PER_PIXEL) != 0u);
}

// A bit for each of the tile's lines that an entry touches.
fn lines_of(key: u32, tile: vec2u) -> u32 {
  let level = vec2u(bin_plan.level);
  let part = (vec4u(key) >> vec4u(16u, 20u, 24u, 28u)) % TILE_QUADS;
  let corner = (tile - ((tile >> level) << level)) * TILE_QUADS;
  let low = clamp(part.xy << level, corner, corner + TILE_QUADS) - corner;
  let high = clamp((part.zw + 1u) << level, corner, corner + TILE_QUADS) - corner;
  let masks = (vec2u(1u) << high) - (vec2u(1u) << low);
  return select(0u, masks.x | (masks.y << TILE_QUADS), all(masks != vec2u()));
}

// Copies an entry's record to workgroup memory, and returns its lines.
fn stage_record(entry: vec2u, tile: vec2u, lane: u32) -> u32 {
  let lines = lines_of(key_of_entry(entry), tile);
  if lines == 0u {
    return 0u;
  }
  let record = load_record(entry.y);
  placements[lane] = record.placement;
  shading_vectors[lane] = record.shading;
  if READS_HEAP {
    addresses[lane] = record.address;
  }
  if has(flags_of(record), ORIENTED) {
    matrices[lane % MATRIX_SLOTS] = record.matrix;
  }
  if misses_tile(record, tile) {
    return 0u;
  }
  if HAS_BLOCK_MASKS {
    mark_blocks(record, tile, lines, lane);
  }
  return lines;
}

fn staged_record(index: u32) -> Record {
  var record = Record(placements[index], shading_vectors[index], vec4f(), 0u);
  if has(flags_of(record), ORIENTED) {
    record.matrix = matrices[index % MATRIX_SLOTS];
  }
  if READS_HEAP {
    record.address = addresses[index];
  }
  return record;
}

fn transpose_lines(lane: u32) {
  let line = lane % LINES;
  let first = lane - line;
  var records = 0u;
  for (var i = 0u; i < 32u; i++) {
    records |= ((record_lines[first + i] >> line) & 1u) << i;
  }
  line_records[lane] = records;
}

fn records_on_quad(position: vec2u, word: u32) -> u32 {
  return line_records[word * LINES + position.x] & line_records[word * LINES + TILE_QUADS + position.y];
}

fn records_to_visit(lane: u32, word: u32, is_in_lockstep: bool) -> u32 {
  if HAS_BLOCK_MASKS {
    return records_on_block(lane, word) & select(records_on_quad(quad_position(lane), word), ~0u, is_in_lockstep);
  }
  return records_on_quad(quad_position(lane), word);
}

// The entries are sorted back to front, so the last comes first.
fn blend_entries(range: vec2u, tile: vec2u, lane: u32) {
  if lane == 0u {
    atomicStore(&open_report, 0u);
  }
  workgroupBarrier();
  for (var left = range.y - range.x; left > 0u; left -= min(left, TILE_BATCH)) {
    let is_quad_open = lets_light_through();
    if is_quad_open {
      atomicStore(&open_report, 1u);
    }
    workgroupBarrier();
    if HAS_BLOCK_MASKS {
      clear_blocks(lane);
    }
    var lines = 0u;
    if lane < left {
      lines = stage_record(entries[range.x + left - 1u - lane], tile, lane);
    }
    record_lines[lane] = lines;
    if lane == 0u {
      is_open = atomicExchange(&open_report, 0u) != 0u;
    }
    if !workgroupUniformLoad(&is_open) {
      return;
    }
    transpose_lines(lane);
    workgroupBarrier();
    if is_quad_open {
      blend_batch(lane);
    }
  }
}

// For a list whose tiles are never split.
fn blend_tile(position: vec2u, lane: u32) {
  let tile = tiles[position.y * bin_params.tiles.x + position.x];
  blend_entries(vec2u(tile.first, tile.end), position, lane);
}
