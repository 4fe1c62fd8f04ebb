// Adds a draw's particles to their instances' light clusters. It runs twice: at level 0 it finds each row's bounds and
// brightest particle, and at level 1 the sums.
#import "render/lighting/caster.wgsl"
#import "render/lighting/clusters.wgsl"

// Only about this many of an instance's particles are sampled, which also keeps the sums within 32 bits.
const EMITTER_SAMPLES = 16384.0;
const EMITTER_SITE = 0x11e47c1du;

var<workgroup> row_words: array<atomic<u32>, CLUSTER_ROW_WORDS>;

// The colour of a point light that has the same effect: a white surface shows radiance × area / (π d²).
fn intensity_of(caster: Caster) -> vec3f {
  const ACROSS = select(1u, 3u, MATERIAL_ID != 0u);
  var sum = vec3f();
  for (var index = 0u; index < ACROSS * ACROSS; index++) {
    sum += sample_caster(caster, cell_center(index, ACROSS), ACROSS).rgb;
  }
  return sum * (caster.emits_light * 4.0 * caster.radius * caster.radius / (PI * f32(ACROSS * ACROSS)));
}

fn add_to_bounds(caster: Caster, intensity: vec3f) {
  let low = ascending_keys(vec4f(caster.radius - caster.position, 0.0)).xyz;
  let high = ascending_keys(vec4f(caster.radius + caster.position, 0.0)).xyz;
  for (var axis = 0u; axis < 3u; axis++) {
    atomicMax(&row_words[axis], low[axis]);
    atomicMax(&row_words[3u + axis], high[axis]);
  }
  atomicMax(&row_words[6], bitcast<u32>(largest_of(intensity)));
}

// A cluster's words are its colour; its weight; and weighted by that, its position and the square of that.
fn add_to_clusters(row: ClusterRow, caster: Caster, intensity: vec3f) {
  let across = lighting_params.clusters_across;
  let color = intensity / row.brightest;
  let position = (caster.position - row.low) / row.unit;
  let radius = caster.radius / row.unit;
  let first = vec4f(color, largest_of(color));
  let second = vec4f(position, 0.25 * (dot(position, position) + 0.5 * radius * radius)) * first.w;
  let nodes = saturate((caster.position - row.low) / row.size) * f32(across - 1u);
  let dither = random_at(EMITTER_SITE + 1u);
  for (var i = 0u; i < 8u; i++) {
    let corner = (vec3u(i) >> vec3u(0u, 1u, 2u)) & vec3u(1u);
    let weights = 1.0 - abs(vec3f(corner) - fract(nodes));
    let weight = weights.x * weights.y * weights.z * CLUSTER_SCALE;
    let node = vec3u(nodes) + corner;
    let at = CLUSTER_WORDS * (1u + (node.z * across + node.y) * across + node.x);
    for (var word = 0u; word < 4u && weight > 0.0; word++) {
      atomicAdd(&row_words[at + word], u32(first[word] * weight + dither));
      atomicAdd(&row_words[at + 4u + word], u32(second[word] * weight + dither));
    }
  }
}

@compute @workgroup_size(BLOCK_SLOTS)
fn main(
  @builtin(workgroup_id) group: vec3u,
  @builtin(num_workgroups) groups: vec3u,
  @builtin(local_invocation_index) lane: u32,
) {
  for (var block = group.x; block < block_list.args.count; block += groups.x) {
    let emitter = table.rows[block_list.blocks[block].instance].emitter;
    let row = draws[emitter.member].first_cluster_row + emitter.ordinal;
    if !is_drawn_block(block) || row >= lighting_params.cluster_rows {
      continue;
    }
    if lane < CLUSTER_ROW_WORDS {
      atomicStore(&row_words[lane], 0u);
    }
    workgroupBarrier();
    let caster = caster_of(block * BLOCK_SLOTS + lane);
    let fraction = min(EMITTER_SAMPLES / f32(min(emitter.capacity, block_list.args.count * BLOCK_SLOTS)), 1.0);
    if caster.is_valid && random_at(EMITTER_SITE) < fraction {
      let intensity = intensity_of(caster) / fraction;
      if is_positive(largest_of(intensity)) && is_finite(sum_of(intensity)) {
        if lighting_params.level == 0u {
          add_to_bounds(caster, intensity);
        } else {
          add_to_clusters(cluster_row(row), caster, intensity);
        }
      }
    }
    workgroupBarrier();
    if lane < CLUSTER_ROW_WORDS && atomicLoad(&row_words[lane]) != 0u {
      if lane < CLUSTER_WORDS {
        atomicMax(&light_clusters[row * CLUSTER_ROW_WORDS + lane], atomicLoad(&row_words[lane]));
      } else {
        atomicAdd(&light_clusters[row * CLUSTER_ROW_WORDS + lane], atomicLoad(&row_words[lane]));
      }
    }
  }
}
