// Stream compaction: a survivor moves down by the number of deaths before it in its segment.

// `scanned` is a word of death bits, and the exclusive prefix sum of the deaths before it.
fn has_died(scanned: vec2u, slot: u32) -> bool {
  return (scanned.x & (1u << (slot % 32u))) != 0u;
}

fn deaths_before(scanned: vec2u, slot: u32) -> u32 {
  return scanned.y + countOneBits(scanned.x & ((1u << (slot % 32u)) - 1u));
}
