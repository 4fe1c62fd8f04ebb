// A stable least-significant-digit radix sort of (key, value) pairs, a byte a pass. Each pass rotates the keys by a
// byte, so that all four passes run the same code.
const DIGITS = 256u;
// Pairs that one workgroup handles.
const SORT_TILE = 4096u;

// The number of pairs, and indirect dispatch arguments for one workgroup a tile.
struct SortJob {
  workgroups: vec3u,
  count: u32,
}

// Where one tile's pairs of one digit begin, in the sorted output and in the sorted tile. The table is digit-major.
// Until sort/offsets.wgsl has run, `global_offset` holds their count.
struct DigitOffsets {
  global_offset: u32,
  local_offset: u32,
}
