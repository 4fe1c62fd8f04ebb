// For records that are costly to shade: which of a tile's blocks of 8 by 4 quads each one touches, by its outline and
// not only its bounding box. A block is one subgroup's. Where records are wide, its invocations visit them in lockstep,
// so that their loads and texture samples are coherent.
#import "shared/tiles.wgsl"
#import "render/shading/heap.wgsl"

const HAS_BLOCK_MASKS = (ANY_FLAGS & PER_PIXEL) != 0u;
const TILE_BLOCKS = TILE_BATCH / 32u;

// For each block, a bit for each record of the batch.
var<workgroup> block_records: array<atomic<u32>, select(1u, TILE_BLOCKS * TILE_BLOCKS, HAS_BLOCK_MASKS)>;

fn block_word(block: u32, word: u32) -> u32 {
  return select(0u, block * TILE_BLOCKS + word, HAS_BLOCK_MASKS);
}

// Every invocation must call it.
fn clear_blocks(lane: u32) {
  atomicStore(&block_records[block_word(lane / 32u, lane % TILE_BLOCKS)], 0u);
  workgroupBarrier();
}

fn records_on_block(lane: u32, word: u32) -> u32 {
  return atomicLoad(&block_records[block_word(lane / 32u, word)]);
}

// `center` is in pixels.
fn outline_misses_block(record: Record, center: vec2f) -> bool {
  // With the antialiasing.
  const HALF_BLOCK = vec2f(8.5, 4.5);
  let flags = flags_of(record);
  if has(flags, IS_PROJECTIVE | BLURRED) {
    return false;
  }
  let inverse_radius = bitcast<f32>(record.placement.w);
  let m = select(vec4f(inverse_radius, 0.0, 0.0, inverse_radius), record.matrix, has(flags, ORIENTED));
  let offset = center - origin_of(record);
  let nearest = max(abs(vec2f(dot(m.xy, offset), dot(m.zw, offset))) - vec2f(dot(abs(m.xy), HALF_BLOCK), dot(abs(m.zw), HALF_BLOCK)), vec2f());
  return select(max(nearest.x, nearest.y), length(nearest), has(flags, SOFT_SHAPE | DISC_SHAPE)) > 1.0;
}

// `lines` has a bit for each column of quads that the record's box touches, and then for each row.
fn mark_blocks(record: Record, tile: vec2u, lines: u32, lane: u32) {
  for (var block = 0u; block < TILE_BLOCKS; block++) {
    let first_quad = vec2u(block % 2u * 8u, block / 2u * 4u);
    let is_in_box = ((lines >> first_quad.x) & 0xffu) != 0u && ((lines >> (TILE_QUADS + first_quad.y)) & 0xfu) != 0u;
    if is_in_box && !outline_misses_block(record, vec2f(tile * TILE_SIZE + 2u * first_quad + vec2u(8u, 4u))) {
      atomicOr(&block_records[block_word(block, lane / 32u)], 1u << (lane % 32u));
    }
  }
}
