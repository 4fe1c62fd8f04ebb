// For records that are costly to shade: which of a tile's blocks of 8 by 4 quads each one touches, by its outline and
// not only its bounding box. A block is one subgroup's. Where records are wide, its invocations visit them in lockstep,
// so that their loads and texture samples are coherent.
#import "shared/tiles.wgsl"
#import "render/shading/heap.wgsl"
#extern misses_block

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

// `lines` has a bit for each column of quads that the record's box touches, and then for each row.
fn mark_blocks(record: Record, tile: vec2u, lines: u32, lane: u32) {
  for (var block = 0u; block < TILE_BLOCKS; block++) {
    let first_quad = vec2u(block % 2u * 8u, block / 2u * 4u);
    let is_in_box = ((lines >> first_quad.x) & 0xffu) != 0u && ((lines >> (TILE_QUADS + first_quad.y)) & 0xfu) != 0u;
    if is_in_box && !misses_block(record, vec2f(tile * TILE_SIZE + 2u * first_quad + vec2u(8u, 4u))) {
      atomicOr(&block_records[block_word(block, lane / 32u)], 1u << (lane % 32u));
    }
  }
}
