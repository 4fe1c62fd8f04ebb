// A stable radix sort of (key, value) pairs, a byte at a time from the lowest. Each pass turns the keys by a byte, so
// that all four passes are the same.
const DIGITS = 256u;
// Pairs that one workgroup handles.
const SORT_TILE = 4096u;

// How many pairs there are, with the indirect arguments for a workgroup a tile.
struct SortJob {
  workgroups: vec3u,
  count: u32,
}

// Where one tile's pairs of one digit begin once they are in order. They are listed digit by digit. Until the offsets
// have been worked out, `in_all` is how many there are.
struct DigitOffsets {
  in_all: u32,
  in_tile: u32,
}
