// Spreads each pixel's points over a disc, finds their mean colour, and makes the histogram of the counts.

@group(0) @binding(0) var<uniform> view: ScatterView;
@group(0) @binding(1) var<storage> nearest: array<u32>;
@group(0) @binding(2) var<storage> sums: array<u32>;
@group(0) @binding(3) var<storage> carries: array<u32>;
@group(0) @binding(4) var<storage> colormap: array<u32>;
@group(0) @binding(5) var<storage, read_write> resolved: array<Resolved>;
// A ScatterHistogram.
@group(0) @binding(6) var<storage, read_write> histogram: array<atomic<u32>>;

// Most pixels have small counts, which would contend for a few global addresses.
var<workgroup> small_bins: array<atomic<u32>, 256>;
var<workgroup> max_count: atomic<u32>;

// The nth pixel of the square about `center`, if it is in the disc and has points.
fn covering_pixel(center: vec2u, n: u32) -> u32 {
  let cell = vec2u(n % view.point_size, n / view.point_size);
  let radius = 0.5 * f32(view.point_size);
  let xy = center + cell - view.point_size / 2u;
  if any(xy >= view.size) || length(vec2f(cell) + 0.5 - radius) > radius {
    return OFF_SCREEN;
  }
  let pixel = xy.y * view.size.x + xy.x;
  return select(OFF_SCREEN, pixel, sums[pixel * (view.channels + 1u)] > 0u);
}

fn channel_sum(pixel: u32, channel: u32) -> f32 {
  let low = sums[pixel * (view.channels + 1u) + 1u + channel];
  return f32(carries[pixel * view.channels + channel]) * 4294967296.0 + f32(low);
}

fn nearest_depth(center: vec2u) -> f32 {
  var key = 0u;
  for (var n = 0u; n < view.point_size * view.point_size; n++) {
    let pixel = covering_pixel(center, n);
    if pixel != OFF_SCREEN {
      key = max(key, nearest[pixel]);
    }
  }
  return select(depth_of(key), 0.0, key == 0u);
}

fn resolve(center: vec2u) -> Resolved {
  var result = Resolved(0u, 0u, 0.0);
  if view.is_surface != 0u {
    result.depth = nearest_depth(center);
  }
  var sum = vec3f(0);
  for (var n = 0u; n < view.point_size * view.point_size; n++) {
    let pixel = covering_pixel(center, n);
    if pixel == OFF_SCREEN {
      continue;
    }
    if view.is_surface != 0u {
      if !is_same_surface(view, depth_of(nearest[pixel]), result.depth) {
        continue;
      }
    }
    result.count += sums[pixel * (view.channels + 1u)];
    if view.channels == 1u {
      sum.x += channel_sum(pixel, 0u);
    } else if view.channels == 3u {
      sum += vec3f(channel_sum(pixel, 0u), channel_sum(pixel, 1u), channel_sum(pixel, 2u));
    }
  }
  let mean = sum / f32(max(result.count, 1u));
  result.color = select(pack4x8unorm(vec4f(sqrt(mean) / 255.0, 1)), colormap[colormap_index(mean.x / MAX_SAMPLE)],
                        view.channels == 1u);
  return result;
}

@compute @workgroup_size(32, 8)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) lane: u32) {
  atomicStore(&small_bins[lane], 0u);
  if lane == 0u {
    atomicStore(&max_count, 0u);
  }
  workgroupBarrier();
  if all(id.xy < view.size) {
    let pixel = resolve(id.xy);
    resolved[id.y * view.size.x + id.x] = pixel;
    atomicMax(&max_count, pixel.count);
    if pixel.count >= 256u {
      atomicAdd(&histogram[1u + histogram_bin(pixel.count)], 1u);
    } else if pixel.count > 0u {
      atomicAdd(&small_bins[pixel.count], 1u);
    }
  }
  workgroupBarrier();
  let pixels = atomicLoad(&small_bins[lane]);
  if pixels > 0u {
    atomicAdd(&histogram[1u + lane], pixels);
  }
  if lane == 0u {
    atomicMax(&histogram[0], atomicLoad(&max_count));
  }
}
