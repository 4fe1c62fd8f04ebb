// Radix sort, third kernel of a pass: a stable scatter of one tile. The tile is sorted in workgroup memory first, so
// that the writes coalesce.
//
// It needs no subgroups: a team of sixteen invocations takes a run of the tile, and ranks equal digits by a ballot
// emulated in workgroup memory. Each invocation holds sixteen pairs, and the code is unrolled by hand: with a loop the
// compiler spills them from registers, which doubles the time.
#import "shared/sort.wgsl"

@binding(auto) var<storage> sort_job: SortJob;
@binding(auto) var<storage> pairs: array<vec2u>;
@binding(auto) var<storage> digit_offsets: array<DigitOffsets>;
@binding(auto) var<storage, read_write> sorted_pairs: array<vec2u>;
@binding(auto) var<storage, read_write> digit_totals: array<u32, DIGITS>;

alias U32x16 = array<vec4u, 4>;

const TEAM_SIZE = 16u;
const TEAMS = DIGITS / TEAM_SIZE;
const COUNT_ONE = 1u << TEAM_SIZE;

// First a counter for each team and digit: the high half counts pairs, and the low half is the ballot, a bit for each
// member whose current pair has that digit. Later reused to reorder the tile.
var<workgroup> scratch: array<atomic<u32>, SORT_TILE>;

fn strided(first: u32, stride: u32) -> U32x16 {
  let four = first + stride * vec4u(0u, 1u, 2u, 3u);
  return array(four, four + 4u * stride, four + 8u * stride, four + 12u * stride);
}

fn add16(a: U32x16, b: U32x16) -> U32x16 {
  return array(a[0] + b[0], a[1] + b[1], a[2] + b[2], a[3] + b[3]);
}

fn digits_of(keys: U32x16) -> U32x16 {
  return array(keys[0] % DIGITS, keys[1] % DIGITS, keys[2] % DIGITS, keys[3] % DIGITS);
}

fn load_four(at: vec4u) -> vec4u {
  return vec4u(atomicLoad(&scratch[at.x]), atomicLoad(&scratch[at.y]), atomicLoad(&scratch[at.z]),
    atomicLoad(&scratch[at.w]));
}

fn load_words(at: U32x16) -> U32x16 {
  workgroupBarrier();
  let loaded = array(load_four(at[0]), load_four(at[1]), load_four(at[2]), load_four(at[3]));
  workgroupBarrier();
  return loaded;
}

fn store_four(at: vec4u, values: vec4u) {
  atomicStore(&scratch[at.x], values.x);
  atomicStore(&scratch[at.y], values.y);
  atomicStore(&scratch[at.z], values.z);
  atomicStore(&scratch[at.w], values.w);
}

fn store_words(at: U32x16, values: U32x16) {
  store_four(at[0], values[0]);
  store_four(at[1], values[1]);
  store_four(at[2], values[2]);
  store_four(at[3], values[3]);
}

// Reads past the end are padded with the highest digit, so that they sort past the end.
fn read_four(at: vec4u, component: u32) -> vec4u {
  let clamped = min(at, vec4u(sort_job.count - 1u));
  let read = vec4u(pairs[clamped.x][component], pairs[clamped.y][component], pairs[clamped.z][component],
    pairs[clamped.w][component]);
  return select(vec4u(DIGITS - 1u), read, at == clamped);
}

fn read_components(at: U32x16, component: u32) -> U32x16 {
  return array(read_four(at[0], component), read_four(at[1], component), read_four(at[2], component),
    read_four(at[3], component));
}

// How many earlier pairs of the team's run have the same digit.
fn rank_in_team(counter: u32, bit: u32) -> u32 {
  atomicAdd(&scratch[counter], COUNT_ONE + bit);
  workgroupBarrier();
  let word = atomicLoad(&scratch[counter]);
  workgroupBarrier();
  atomicSub(&scratch[counter], bit);
  return word / COUNT_ONE - countOneBits(word & (COUNT_ONE - bit));
}

fn rank_four(counters: vec4u, bit: u32) -> vec4u {
  return vec4u(rank_in_team(counters.x, bit), rank_in_team(counters.y, bit), rank_in_team(counters.z, bit),
    rank_in_team(counters.w, bit));
}

fn write_one(to: u32, key: u32, value: u32) {
  if to < sort_job.count {
    sorted_pairs[to] = vec2u((key >> 8u) | (key << 24u), value);
  }
}

fn write_four(to: vec4u, keys: vec4u, values: vec4u) {
  write_one(to.x, keys.x, values.x);
  write_one(to.y, keys.y, values.y);
  write_one(to.z, keys.z, values.z);
  write_one(to.w, keys.w, values.w);
}

@compute @workgroup_size(DIGITS)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
  if group.x >= sort_job.workgroups.x {
    return;
  }
  if group.x == 0u {
    digit_totals[lane] = 0u;
  }
  let team = lane / TEAM_SIZE;
  let sources = strided(group.x * SORT_TILE + team * (SORT_TILE / TEAMS) + lane % TEAM_SIZE, TEAM_SIZE);
  let keys = read_components(sources, 0u);
  let values = read_components(sources, 1u);
  let offsets = digit_offsets[lane * sort_job.workgroups.x + group.x];
  let column = strided(lane, DIGITS);
  store_words(column, U32x16());
  workgroupBarrier();

  let counters = add16(digits_of(keys), strided(team * DIGITS, 0u));
  let bit = 1u << (lane % TEAM_SIZE);
  let ranks = array(rank_four(counters[0], bit), rank_four(counters[1], bit), rank_four(counters[2], bit),
    rank_four(counters[3], bit));
  workgroupBarrier();
  var start = offsets.local_offset;
  for (var at = lane; at < SORT_TILE; at += DIGITS) {
    start += atomicExchange(&scratch[at], start) / COUNT_ONE;
  }
  let local_indices = add16(ranks, load_words(counters));

  store_words(local_indices, keys);
  let sorted_keys = load_words(column);
  store_words(local_indices, values);
  let sorted_values = load_words(column);
  atomicStore(&scratch[lane], offsets.global_offset - offsets.local_offset);
  let to = add16(column, load_words(digits_of(sorted_keys)));
  write_four(to[0], sorted_keys[0], sorted_values[0]);
  write_four(to[1], sorted_keys[1], sorted_values[1]);
  write_four(to[2], sorted_keys[2], sorted_values[2]);
  write_four(to[3], sorted_keys[3], sorted_values[3]);
}
