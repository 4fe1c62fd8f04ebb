// Sums one job's splats in workgroup memory, an invocation to a splat, and adds that to the accumulator. The local cells
// have an apron as wide as any splat, so none is binned twice.
#import "shared/splats.wgsl"
#import "render/shading/shade.wgsl"
#import "render/splat/accumulate.wgsl"

@binding(auto) var<storage> splat_totals: vec2u;
@binding(auto) var<storage> splat_jobs: array<SplatJob>;
@binding(auto) var<storage> splat_addresses: array<u32>;

// Adding it leaves a smaller float in the mantissa as a whole number, which is far cheaper than a conversion.
const ROUNDING_BIAS = 8388608.0f;

const LANES = 256u;
const ROW_CELLS = SPLAT_TILE_SIZE + MAX_SPLAT_WIDTH - 1u;
const CELLS = ROW_CELLS * ROW_CELLS;
const ROW_WORDS = 3u * ROW_CELLS;

var<workgroup> cell_sums: array<atomic<u32>, 3u * CELLS>;
var<workgroup> cell_depths: array<f32, CELLS>;

var<private> job: SplatJob;

fn position_of(cell: u32) -> vec2u {
  return job.corner + vec2u(cell % ROW_CELLS, cell / ROW_CELLS);
}

fn accumulator_word(word: u32) -> u32 {
  return accumulator_index(position_of(word / 3u)) + word % 3u;
}

// A power of two, such that no pixel of the record is 2^23 times as many fixed-point units.
fn quantum_of(record: Record) -> f32 {
  return max(color_scale(flags_of(record)) * 65536.0 * (FIXED_POINT_SCALE / ROUNDING_BIAS), 1.0);
}

// One channel of a quad. Returns which of the sums have wrapped round.
fn add_channel(words: vec4u, quanta: vec4f, quantum: u32) -> vec4<bool> {
  let added = (bitcast<vec4u>(quanta + ROUNDING_BIAS) - bitcast<u32>(ROUNDING_BIAS)) * quantum;
  let previous = vec4u(
    atomicAdd(&cell_sums[words.x], added.x), atomicAdd(&cell_sums[words.y], added.y),
    atomicAdd(&cell_sums[words.z], added.z), atomicAdd(&cell_sums[words.w], added.w),
  );
  return previous > ~added;
}

// `carries` has a bit for each channel of each pixel.
fn carry_over(words: vec4u, carries: vec4u) {
  for (var i = 0u; i < 12u; i++) {
    if ((carries[i % 4u] >> (i / 4u)) & 1u) != 0u {
      add_carries(accumulator_word(words[i % 4u] + i / 4u), 1u);
    }
  }
}

fn add_quad(record: Record, material: RecordMaterial, corner: vec2u, high: vec2u) {
  let local = corner - job.corner;
  // A pixel past the footprint adds nothing, so any cell will do.
  let cells = min(local.y * ROW_CELLS + local.x + vec4u(0u, 1u, ROW_CELLS, ROW_CELLS + 1u), vec4u(CELLS - 1u));
  var depths = vec4f(far_plane_depth());
  if view.has_depth != 0u {
    depths = vec4f(cell_depths[cells.x], cell_depths[cells.y], cell_depths[cells.z], cell_depths[cells.w]);
  }
  let f = fragments_of(record, quad_centers(corner), depths);
  if all(f.coverage == vec4f()) {
    return;
  }
  let shaded = shade_fragments(record, material, f, quad_centers(corner), depths);
  let quantum = quantum_of(record);
  let has_second = corner + 1u < high;
  let weights = select(vec4f(), shaded.weight * (FIXED_POINT_SCALE / quantum), vec4(true, has_second, all(has_second)));
  let words = 3u * cells;
  let red = add_channel(words, shaded.colors.r * weights, u32(quantum));
  let green = add_channel(words + 1u, shaded.colors.g * weights, u32(quantum));
  let blue = add_channel(words + 2u, shaded.colors.b * weights, u32(quantum));
  if any(red | green | blue) {
    carry_over(words, vec4u(red) + 2u * vec4u(green) + 4u * vec4u(blue));
  }
}

// The first column, and the one after the last, that the record can touch in the two rows from `y`.
fn columns_at(record: Record, footprint: Footprint, y: u32) -> vec2u {
  let all_columns = vec2u(footprint.low.x, footprint.high.x);
  if !has(flags_of(record), ORIENTED) {
    return all_columns;
  }
  let slab = slab_of(record);
  let inverse_x = 1.0 / select(slab.normal.x, 1e-6, abs(slab.normal.x) < 1e-6);
  let center = origin_of(record).x + (slab.offset - slab.normal.y * (f32(y) + 1.0 - origin_of(record).y)) * inverse_x;
  let half = (slab.half_width + 0.5 * abs(slab.normal.y)) * abs(inverse_x);
  return vec2u(clamp(floor(center + vec2f(-half, half) + 0.5), vec2f(all_columns.xx), vec2f(all_columns.yy)));
}

// One flat loop, so that wide and tall splats in a subgroup do not multiply each other's time.
fn add_splat(record: Record) {
  let footprint = footprint_of(record.placement, record.shading);
  let material = material_of(record, fragments_of(record, mat2x4f(origin_of(record).xxxx, origin_of(record).yyyy), vec4f()));
  var y = footprint.low.y;
  var columns = columns_at(record, footprint, y);
  while y < footprint.high.y {
    if columns.x < columns.y {
      add_quad(record, material, vec2u(columns.x, y), footprint.high);
    }
    columns.x += 2u;
    if columns.x >= columns.y {
      y += 2u;
      columns = columns_at(record, footprint, y);
    }
  }
}

fn cell_sum(word: u32) -> u32 {
  if word >= ROW_WORDS * job.rows {
    return 0u;
  }
  return atomicLoad(&cell_sums[word]);
}

fn flush(words: vec4u) {
  accumulate_words(
    vec4u(accumulator_word(words.x), accumulator_word(words.y), accumulator_word(words.z), accumulator_word(words.w)),
    vec4u(cell_sum(words.x), cell_sum(words.y), cell_sum(words.z), cell_sum(words.w)),
  );
}

@compute @workgroup_size(LANES)
fn main(
  @builtin(workgroup_id) group: vec3u,
  @builtin(num_workgroups) groups: vec3u,
  @builtin(local_invocation_index) lane: u32,
) {
  for (var index = group.x; index < splat_totals.y; index += groups.x) {
    job = splat_jobs[index];
    for (var word = lane; word < ROW_WORDS * job.rows; word += LANES) {
      atomicStore(&cell_sums[word], 0u);
    }
    for (var cell = lane; cell < ROW_CELLS * job.rows * view.has_depth; cell += LANES) {
      cell_depths[cell] = depth_at(min(position_of(cell), view.size - 1u));
    }
    workgroupBarrier();
    for (var i = lane; i < job.count; i += LANES) {
      add_splat(load_record(splat_addresses[job.first + i]));
    }
    workgroupBarrier();
    for (var word = lane; word < ROW_WORDS * job.rows; word += 4u * LANES) {
      flush(word + LANES * vec4u(0u, 1u, 2u, 3u));
    }
  }
}
