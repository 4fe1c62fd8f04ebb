// The stages of a pairing that go between its sorts. Both sets are sorted at once, the target's after the source's.
#import "shared/sort.wgsl"
#import "lib/asset_texels.wgsl"
#import "lib/math.wgsl"
#import "lib/hash.wgsl"
#import "sim/morph/keys.wgsl"

@binding(auto) var<uniform> pairing_job: PairingJob;
@binding(auto) var<storage> morph_samples: array<vec4f>;
@binding(auto) var<storage, read_write> sort_levels: array<SortLevel, 2u * SORT_LEVELS>;
@binding(auto) var<storage, read_write> sort_job: SortJob;
@binding(auto) var<storage, read_write> pairs: array<vec2u>;
// The ranks, and then this morph's partners.
@binding(auto) var<storage, read_write> pairing_words: array<u32>;
@binding(auto) var stored_assets: texture_storage_2d_array<rgba32uint, write>;

// A set is flat along an axis on which it has less than this share of its largest deviation.
const FLAT_SHARE = 0.02;

var<workgroup> partial_sums: array<vec3f, 256>;

// Of the offsets from `center` or of their squares, estimated from up to 4096 of a set's samples.
fn mean_offset(first: u32, center: vec3f, is_squared: bool, lane: u32) -> vec3f {
  let count = min(pairing_job.samples, 4096u);
  var sum = vec3f();
  for (var i = lane; i < count; i += 256u) {
    let offset = morph_samples[first + select(hash(i) % pairing_job.samples, i, count == pairing_job.samples)].xyz - center;
    sum += select(offset, offset * offset, is_squared);
  }
  workgroupBarrier();
  partial_sums[lane] = sum;
  workgroupBarrier();
  sum = vec3f();
  for (var i = 0u; i < 256u; i++) {
    sum += partial_sums[i];
  }
  return sum / f32(count);
}

// Each set sorts last along the axes that both extend along, so a disc in xz goes to text in xy by z to y. Slabs are
// thicker than the samples' spacing, since a sample's place in a sparse one would be noisy.
fn choose_levels(lane: u32) {
  let samples = pairing_job.samples;
  var means = mat2x3f();
  var deviations = mat2x3f();
  var extends_along = array<vec3u, 2>();
  for (var side = 0u; side < 2u; side++) {
    let origin = morph_samples[side * samples].xyz;
    means[side] = origin + mean_offset(side * samples, origin, false, lane);
    deviations[side] = sqrt(mean_offset(side * samples, means[side], true, lane));
    extends_along[side] = vec3u(deviations[side] > vec3f(FLAT_SHARE * largest_of(deviations[side])));
  }
  let dimensions = min(dot(extends_along[0], vec3u(1u)), dot(extends_along[1], vec3u(1u)));
  let cuts = max(u32(2.0 * pow(f32(samples), 1.0 / f32(dimensions + 1u))), 1u);
  // A multiple of 4, for `group_of`.
  let column = ((samples - 1u) / select(select(1u, cuts, dimensions == 2u), cuts * cuts, dimensions == 3u) + 4u) & ~3u;
  let group_sizes = min(vec3u(samples, select(samples, column * cuts, dimensions == 3u), column), vec3u(samples));
  if lane < 6u {
    let side = lane / 3u;
    let axis = lane % 3u;
    let priorities = 8u * extends_along[side] + 4u * extends_along[1u - side] + vec3u(0u, 1u, 2u);
    let level = dot(vec3u(priorities < vec3u(priorities[axis])), vec3u(1u));
    sort_levels[3u * side + level] =
      SortLevel(select(3u, axis, level + dimensions >= 3u), along_axis(means[side], axis), deviations[side][axis], group_sizes[level]);
    sort_job.count = 2u * samples;
    sort_job.workgroups = vec3u((2u * samples + SORT_TILE - 1u) / SORT_TILE, 1u, 1u);
  }
}

fn write_key(index: u32) {
  let samples = pairing_job.samples;
  let level = pairing_job.level;
  let side = index / samples;
  let sample = select(pairs[index].y, index, level == 0u);
  if level > 0u && side == 0u {
    pairing_words[4u * index + level - 1u] = pairs[index].x;
  }
  let group = group_of(index % samples, sort_levels[level].group_size, sort_levels[max(level, 1u) - 1u].group_size, samples);
  let key = pairing_key(sort_levels[SORT_LEVELS * side + level], samples, group, morph_samples[sample].xyz);
  pairs[index] = vec2u((side << 31u) | key, sample);
}

fn write_partner(rank: u32) {
  let samples = pairing_job.samples;
  pairing_words[4u * rank + 2u] = pairs[rank].x;
  pairing_words[4u * rank + 3u] = pairs[rank].y;
  pairing_words[4u * samples + pairs[rank].y] = pairs[samples + rank].y - samples;
}

fn store_table_texel(offset: u32, words: vec4u) {
  let texel = texel_at(pairing_job.table + offset);
  textureStore(stored_assets, texel.xy, texel.z, words);
}

fn pairing_texel(index: u32) -> vec4u {
  let at = 4u * index;
  return vec4u(pairing_words[at], pairing_words[at + 1u], pairing_words[at + 2u], pairing_words[at + 3u]);
}

// Only the first morph's source is searched.
fn store_table(index: u32) {
  let samples = pairing_job.samples;
  if pairing_job.morph == 0u && index < SORT_LEVELS {
    let level = sort_levels[index];
    store_table_texel(index, vec4u(level.axis, bitcast<u32>(level.mean), bitcast<u32>(level.deviation), level.group_size));
  }
  if pairing_job.morph == 0u && index < samples {
    store_table_texel(SORT_LEVELS + index, pairing_texel(index));
  }
  if index < partner_texels(samples) {
    store_table_texel(partners_offset(samples, pairing_job.morph) + index, pairing_texel(samples + index));
  }
}

@compute @workgroup_size(256)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) lane: u32) {
  if pairing_job.stage == CHOOSE_LEVELS {
    choose_levels(lane);
  } else if pairing_job.stage == STORE_TABLE {
    store_table(id.x);
  } else if pairing_job.stage == WRITE_KEYS && id.x < 2u * pairing_job.samples {
    write_key(id.x);
  } else if pairing_job.stage == WRITE_PARTNERS && id.x < pairing_job.samples {
    write_partner(id.x);
  }
}
