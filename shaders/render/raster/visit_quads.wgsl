// For tile_loop.wgsl: an invocation blends each record at all four of its pixels at once.
#import "render/raster/tile_loop.wgsl"
#extern blend_record

// Whether most records that touch this invocation's block touch the quad in its middle too.
fn are_records_wide(lane: u32) -> bool {
  var counts = vec2u();
  for (var word = 0u; word < BATCH_WORDS; word++) {
    let on_block = records_on_block(lane, word);
    counts += countOneBits(vec2u(on_block, on_block & records_on_quad(quad_position(lane - lane % 32u + 20u), word)));
  }
  return 3u * counts.y > 2u * counts.x;
}

// One flat loop, so that a subgroup waits only for its busiest invocation, and not for the busiest in each word.
fn blend_batch(lane: u32) {
  let is_in_lockstep = HAS_BLOCK_MASKS && are_records_wide(lane);
  var words = 0u;
  for (var word = 0u; word < BATCH_WORDS; word++) {
    words |= select(0u, 1u << word, records_to_visit(lane, word, is_in_lockstep) != 0u);
  }
  var word = 0u;
  var records = 0u;
  while (records | words) != 0u {
    if records == 0u {
      word = firstTrailingBit(words);
      words &= words - 1u;
      records = records_to_visit(lane, word, is_in_lockstep);
    }
    let bit = firstTrailingBit(records);
    records &= records - 1u;
    if !is_in_lockstep || ((records_on_quad(quad_position(lane), word) >> bit) & 1u) != 0u {
      blend_record(staged_record(word * 32u + bit));
    }
  }
}
