// For framing: the greatest radius about the `forward` axis in each slice along it. The view gives depths from 0 to 1.

@group(0) @binding(0) var<uniform> view: ScatterView;
@group(0) @binding(1) var<uniform> chunk: ScatterChunk;
@group(0) @binding(2) var<storage> points: array<u32>;
// Floats, whose bits are in the same order. A slice with any point is above 0.
@group(0) @binding(3) var<storage, read_write> radii: array<atomic<u32>>;

var<workgroup> own_radii: array<atomic<u32>, PROFILE_SLICES>;

@compute @workgroup_size(PROFILE_SLICES)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
  atomicStore(&own_radii[lane], 0u);
  workgroupBarrier();
  let first = group.x * POINTS_PER_WORKGROUP;
  for (var i = first + lane; i < min(first + POINTS_PER_WORKGROUP, chunk.count); i += PROFILE_SLICES) {
    let at = coordinate_indices(chunk, i);
    if points[at.x] != MISSING {
      let position = to_view(view, vec3u(points[at.x], points[at.y], points[at.z]));
      let slice = min(u32(saturate(position.z) * f32(PROFILE_SLICES)), PROFILE_SLICES - 1u);
      atomicMax(&own_radii[slice], bitcast<u32>(max(length(position.xy), 1e-30)));
    }
  }
  workgroupBarrier();
  atomicMax(&radii[lane], atomicLoad(&own_radii[lane]));
}
