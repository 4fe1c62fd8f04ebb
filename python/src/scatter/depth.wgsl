// Finds each pixel's nearest depth. WebGPU has no 64-bit atomics to keep a colour with it, so accumulate.wgsl makes a
// second pass, as in the high-quality shading of Schütz, Kerbl and Wimmer's compute point rasteriser (2021).

@group(0) @binding(0) var<uniform> view: ScatterView;
@group(0) @binding(1) var<uniform> chunk: ScatterChunk;
@group(0) @binding(2) var<storage> points: array<u32>;
@group(0) @binding(3) var<storage, read_write> nearest: array<atomic<u32>>;

@compute @workgroup_size(256)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
  let first = group.x * POINTS_PER_WORKGROUP;
  for (var i = first + lane; i < min(first + POINTS_PER_WORKGROUP, chunk.count); i += 256u) {
    let at = coordinate_indices(chunk, i);
    let point = project(view, vec3u(points[at.x], points[at.y], points[at.z]));
    if point.pixel == OFF_SCREEN {
      continue;
    }
    let key = depth_key(point.depth);
    if key > atomicLoad(&nearest[point.pixel]) {
      atomicMax(&nearest[point.pixel], key);
    }
  }
}
