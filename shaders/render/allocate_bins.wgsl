// Allocates each bin a range of the sorted buffer, and splits each tile's range into jobs. Accumulation is
// order-independent, so an atomic bump allocator does, and no prefix sum over bins is needed.
#import "lib/indirect.wgsl"
#import "render/bins.wgsl"

@binding(auto) var<storage, read_write> class_counts: array<array<vec4u, 2>>;
@binding(auto) var<storage, read_write> class_starts: array<array<vec4u, 2>>;
@binding(auto) var<storage, read_write> tile_jobs: array<TileJob>;
@binding(auto) var<storage, read_write> tile_totals: TileTotals;
@binding(auto) var<storage, read_write> wide_bins: WideBins;

fn exclusive_prefix_sum(n: vec4u) -> vec4u {
  return vec4u(0u, n.x, n.x + n.y, n.x + n.y + n.z);
}

// Returns where the bin's sprites start, and how many there are.
fn allocate(bin: u32, counts: array<vec4u, 2>) -> vec2u {
  let lower_count = dot(counts[0], vec4u(1u));
  let count = lower_count + dot(counts[1], vec4u(1u));
  if count == 0u {
    return vec2u();
  }
  let start = atomicAdd(&tile_totals.sprites, count);
  class_counts[bin] = array<vec4u, 2>();
  class_starts[bin] = array(start + exclusive_prefix_sum(counts[0]), start + lower_count + exclusive_prefix_sum(counts[1]));
  return vec2u(start, count);
}

@compute @workgroup_size(256)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let bin = id.x;
  if bin == 0u {
    atomicStore(&tile_totals.workgroups[1], 1u);
    atomicStore(&tile_totals.workgroups[2], 1u);
    let large = allocate(LARGE_BIN, class_counts[LARGE_BIN]);
    let huge = allocate(HUGE_BIN, class_counts[HUGE_BIN]);
    let workgroups = vec3u(min(large.y + huge.y * GROUPS_PER_HUGE_SPRITE, MAX_WORKGROUPS), 1u, 1u);
    wide_bins = WideBins(workgroups, vec2u(large.x, huge.x), vec2u(large.y, huge.y));
  }
  if bin < FIRST_TILE_BIN || bin >= arrayLength(&class_counts) {
    return;
  }
  let counts = class_counts[bin];
  let range = allocate(bin, counts);
  let start = range.x;
  let count = range.y;
  if count == 0u {
    return;
  }

  let class_mask = min(counts[0], vec4u(1u)) * vec4u(1u, 2u, 4u, 8u) + min(counts[1], vec4u(1u)) * vec4u(16u, 32u, 64u, 128u);
  let reach = TILE_SIZE + (firstLeadingBit(dot(class_mask, vec4u(1u))) + 1u) * (MAX_TILED_WIDTH / SIZE_CLASSES);
  let job_count = (count + MAX_JOB_SPRITES - 1u) / MAX_JOB_SPRITES;
  let first_job = atomicAdd(&tile_totals.tile_jobs, job_count);
  atomicMax(&tile_totals.workgroups[0], min(first_job + job_count, MAX_WORKGROUPS));
  for (var i = 0u; i < job_count; i++) {
    tile_jobs[first_job + i] = TileJob(bin - FIRST_TILE_BIN, reach, start + i * MAX_JOB_SPRITES, min(count - i * MAX_JOB_SPRITES, MAX_JOB_SPRITES));
  }
}
