// Moves a tile's pairs to their places, keeping the order of those with equal digits. They are put in order in workgroup
// memory first, so that neighbouring invocations write to neighbouring places.
//
// It needs no subgroups: a team of sixteen invocations takes a run of the tile, and its members find each other's digits
// through bits in workgroup memory. Each holds sixteen pairs, and nothing loops over them: the compiler would then keep
// them in memory, which doubles the time.
#import "shared/sort.wgsl"

@binding(auto) var<storage> sort_job: SortJob;
@binding(auto) var<storage> pairs: array<vec2u>;
@binding(auto) var<storage> digit_offsets: array<DigitOffsets>;
@binding(auto) var<storage, read_write> sorted_pairs: array<vec2u>;
@binding(auto) var<storage, read_write> digit_totals: array<u32, DIGITS>;

alias Sixteen = array<vec4u, 4>;

const MEMBERS = 16u;
const TEAMS = DIGITS / MEMBERS;
const ONE_PAIR = 1u << MEMBERS;

// At first a tally for each team and digit: the high half counts pairs, and the low has a bit for each member that holds
// one just now. Later, room to reorder in.
var<workgroup> words: array<atomic<u32>, SORT_TILE>;

fn spaced(first: u32, stride: u32) -> Sixteen {
  let four = first + stride * vec4u(0u, 1u, 2u, 3u);
  return array(four, four + 4u * stride, four + 8u * stride, four + 12u * stride);
}

fn plus(a: Sixteen, b: Sixteen) -> Sixteen {
  return array(a[0] + b[0], a[1] + b[1], a[2] + b[2], a[3] + b[3]);
}

fn digits_of(keys: Sixteen) -> Sixteen {
  return array(keys[0] % DIGITS, keys[1] % DIGITS, keys[2] % DIGITS, keys[3] % DIGITS);
}

fn load_four(at: vec4u) -> vec4u {
  return vec4u(atomicLoad(&words[at.x]), atomicLoad(&words[at.y]), atomicLoad(&words[at.z]), atomicLoad(&words[at.w]));
}

fn load_words(at: Sixteen) -> Sixteen {
  workgroupBarrier();
  let loaded = array(load_four(at[0]), load_four(at[1]), load_four(at[2]), load_four(at[3]));
  workgroupBarrier();
  return loaded;
}

fn store_four(at: vec4u, values: vec4u) {
  atomicStore(&words[at.x], values.x);
  atomicStore(&words[at.y], values.y);
  atomicStore(&words[at.z], values.z);
  atomicStore(&words[at.w], values.w);
}

fn store_words(at: Sixteen, values: Sixteen) {
  store_four(at[0], values[0]);
  store_four(at[1], values[1]);
  store_four(at[2], values[2]);
  store_four(at[3], values[3]);
}

// Past the end there are pairs of the last digit, which therefore stay past the end.
fn read_four(at: vec4u, half: u32) -> vec4u {
  let safe = min(at, vec4u(sort_job.count - 1u));
  let read = vec4u(pairs[safe.x][half], pairs[safe.y][half], pairs[safe.z][half], pairs[safe.w][half]);
  return select(vec4u(DIGITS - 1u), read, at == safe);
}

fn read_halves(at: Sixteen, half: u32) -> Sixteen {
  return array(read_four(at[0], half), read_four(at[1], half), read_four(at[2], half), read_four(at[3], half));
}

// How many pairs of the team's run, with the same digit, come before this one.
fn rank(tally: u32, bit: u32) -> u32 {
  atomicAdd(&words[tally], ONE_PAIR + bit);
  workgroupBarrier();
  let seen = atomicLoad(&words[tally]);
  workgroupBarrier();
  atomicSub(&words[tally], bit);
  return seen / ONE_PAIR - countOneBits(seen & (ONE_PAIR - bit));
}

fn rank_four(tallies: vec4u, bit: u32) -> vec4u {
  return vec4u(rank(tallies.x, bit), rank(tallies.y, bit), rank(tallies.z, bit), rank(tallies.w, bit));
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
  if group.x == 0u {
    digit_totals[lane] = 0u;
  }
  let team = lane / MEMBERS;
  let sources = spaced(group.x * SORT_TILE + team * (SORT_TILE / TEAMS) + lane % MEMBERS, MEMBERS);
  let keys = read_halves(sources, 0u);
  let values = read_halves(sources, 1u);
  let share = digit_offsets[lane * sort_job.workgroups.x + group.x];
  let column = spaced(lane, DIGITS);
  store_words(column, Sixteen());
  workgroupBarrier();

  let tallies = plus(digits_of(keys), spaced(team * DIGITS, 0u));
  let bit = 1u << (lane % MEMBERS);
  let ranks = array(rank_four(tallies[0], bit), rank_four(tallies[1], bit), rank_four(tallies[2], bit), rank_four(tallies[3], bit));
  workgroupBarrier();
  var start = share.in_tile;
  for (var at = lane; at < SORT_TILE; at += DIGITS) {
    start += atomicExchange(&words[at], start) / ONE_PAIR;
  }
  let places = plus(ranks, load_words(tallies));

  store_words(places, keys);
  let sorted_keys = load_words(column);
  store_words(places, values);
  let sorted_values = load_words(column);
  atomicStore(&words[lane], share.in_all - share.in_tile);
  let to = plus(column, load_words(digits_of(sorted_keys)));
  write_four(to[0], sorted_keys[0], sorted_values[0]);
  write_four(to[1], sorted_keys[1], sorted_values[1]);
  write_four(to[2], sorted_keys[2], sorted_values[2]);
  write_four(to[3], sorted_keys[3], sorted_values[3]);
}
