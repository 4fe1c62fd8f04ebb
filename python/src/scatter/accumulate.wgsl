// Counts the points in each pixel, and sums their 16-bit samples exactly, in 64 bits.

@group(0) @binding(0) var<uniform> view: ScatterView;
@group(0) @binding(1) var<uniform> chunk: ScatterChunk;
@group(0) @binding(2) var<storage> points: array<u32>;
@group(0) @binding(3) var<storage> nearest: array<u32>;
// For each pixel: the count, and the low word of each channel's sum.
@group(0) @binding(4) var<storage, read_write> sums: array<atomic<u32>>;
@group(0) @binding(5) var<storage, read_write> carries: array<atomic<u32>>;

// Colours are squared, so that they mix nearly as light does.
fn sample_of(point: u32) -> vec3u {
  if view.channels == 0u {
    return vec3u(0u);
  }
  let word = points[view.color_plane * chunk.count + point];
  if view.channels == 1u {
    return vec3u(u32(saturate((bitcast<f32>(word) - view.value_min) * view.value_scale) * MAX_SAMPLE + 0.5));
  }
  let color = (vec3u(word) >> vec3u(0u, 8u, 16u)) & vec3u(255u);
  return color * color;
}

fn add_channel(pixel: u32, channel: u32, sum: u32) {
  if atomicAdd(&sums[pixel * (view.channels + 1u) + 1u + channel], sum) > ~sum {
    atomicAdd(&carries[pixel * view.channels + channel], 1u);
  }
}

// `run` is the channels' sums, and then the count.
fn add_run(pixel: u32, run: vec4u) {
  if run.w == 0u {
    return;
  }
  atomicAdd(&sums[pixel * (view.channels + 1u)], run.w);
  if view.channels > 0u {
    add_channel(pixel, 0u, run.x);
  }
  if view.channels > 1u {
    add_channel(pixel, 1u, run.y);
    add_channel(pixel, 2u, run.z);
  }
}

// Successive points in one pixel are added together, since atomics on one address take turns.
@compute @workgroup_size(256)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
  var pixel = OFF_SCREEN;
  var run = vec4u(0u);
  let first = group.x * POINTS_PER_WORKGROUP;
  for (var i = first + lane; i < min(first + POINTS_PER_WORKGROUP, chunk.count); i += 256u) {
    let at = coordinate_indices(chunk, i);
    let point = project(view, vec3u(points[at.x], points[at.y], points[at.z]));
    if point.pixel == OFF_SCREEN {
      continue;
    }
    if view.is_surface != 0u {
      // Rounding may differ between two kernels, so that depth.wgsl saw this point in the next pixel.
      let key = nearest[point.pixel];
      if key == 0u || !is_same_surface(view, point.depth, depth_of(key)) {
        continue;
      }
    }
    if point.pixel != pixel {
      add_run(pixel, run);
      pixel = point.pixel;
      run = vec4u(0u);
    }
    run += vec4u(sample_of(i), 1u);
  }
  add_run(pixel, run);
}
