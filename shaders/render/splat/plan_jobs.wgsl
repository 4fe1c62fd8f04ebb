// Gives each bin its range of `splat_addresses`, and splits each tile's into jobs. The sums do not depend on their
// order, so an atomic bump allocator does, and no prefix sum over the tiles is needed.
#import "render/counters.wgsl"
#import "render/splat/bins.wgsl"

// A tile's counts, which become its bins' starts.
@binding(auto) var<storage, read_write> splat_counts: array<array<vec4u, 2>>;
@binding(auto) var<storage, read_write> splat_jobs: array<SplatJob>;
@binding(auto) var<storage, read_write> splat_totals: SplatTotals;

fn exclusive_sums(n: vec4u) -> vec4u {
  return vec4u(0u, n.x, n.x + n.y, n.x + n.y + n.z);
}

@compute @workgroup_size(32, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
  if any(id.xy >= splat_tiles()) {
    return;
  }
  let tile = id.y * splat_tiles().x + id.x;
  let counts = splat_counts[tile];
  let narrow_count = dot(counts[0], vec4u(1u));
  let count = narrow_count + dot(counts[1], vec4u(1u));
  if count == 0u {
    return;
  }
  report_overdraw(f32(count));
  let start = atomicAdd(&splat_totals.splats, count);
  splat_counts[tile] = array(start + exclusive_sums(counts[0]), start + narrow_count + exclusive_sums(counts[1]));

  let classes = dot(min(counts[0], vec4u(1u)) + 16u * min(counts[1], vec4u(1u)), vec4u(1u, 2u, 4u, 8u));
  let rows = SPLAT_TILE_SIZE + (firstLeadingBit(classes) + 1u) * CLASS_WIDTH;
  let jobs = (count + MAX_JOB_SPLATS - 1u) / MAX_JOB_SPLATS;
  let first_job = atomicAdd(&splat_totals.jobs, jobs);
  for (var i = 0u; i < jobs; i++) {
    let earlier = i * MAX_JOB_SPLATS;
    splat_jobs[first_job + i] = SplatJob(id.xy * SPLAT_TILE_SIZE, rows, start + earlier, min(count - earlier, MAX_JOB_SPLATS));
  }
}
