// Colours each pixel by its density or its mean, and shades it.

@group(0) @binding(0) var<uniform> view: ScatterView;
@group(0) @binding(1) var<storage> resolved: array<Resolved>;
@group(0) @binding(2) var<storage> histogram: ScatterHistogram;
@group(0) @binding(3) var<storage> colormap: array<u32>;
@group(0) @binding(4) var image: texture_storage_2d<rgba8unorm, write>;

// So that a lone point still shows.
const MIN_OPACITY = 0.2;

fn scaled_density(count: u32) -> f32 {
  if view.density == DENSITY_NONE || histogram.max_count == 1u {
    return 1.0;
  }
  if view.density == DENSITY_LINEAR {
    return f32(count) / f32(histogram.max_count);
  }
  if view.density == DENSITY_LOG {
    return log2(f32(count)) / log2(f32(histogram.max_count));
  }
  // The middle of the ranks of the pixels with this count.
  let bin = histogram_bin(count);
  return 0.5 * f32(histogram.bins[bin - 1u] + histogram.bins[bin]) / f32(histogram.bins[HISTOGRAM_BINS - 1u]);
}

// Eye-dome lighting (Boucheny, 2009): a pixel is darker the further its neighbours rise in front of it, which shows
// shape with no normals. Each one's effect levels off, so that a loose cloud does not go black.
fn eye_dome(center: vec2u, depth: f32) -> f32 {
  let radius = max(view.point_size, 2u);
  var occlusion = 0.0;
  for (var n = 0u; n < 9u; n++) {
    let xy = center + vec2u(n % 3u, n / 3u) * radius - radius;
    if any(xy >= view.size) {
      continue;
    }
    let neighbour = resolved[xy.y * view.size.x + xy.x];
    let slope = max(depth - neighbour.depth, 0.0) / (f32(radius) * pixel_width(view, depth));
    occlusion += select(0.0, slope / (slope + 4.0), neighbour.count > 0u);
  }
  return exp(-0.25 * view.eye_dome * occlusion);
}

@compute @workgroup_size(32, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
  if any(id.xy >= view.size) {
    return;
  }
  let pixel = resolved[id.y * view.size.x + id.x];
  if pixel.count == 0u {
    textureStore(image, id.xy, view.background);
    return;
  }
  let density = scaled_density(pixel.count);
  let is_colored = view.channels > 0u;
  var color = unpack4x8unorm(select(colormap[colormap_index(density)], pixel.color, is_colored)).rgb;
  if view.is_surface != 0u {
    color *= eye_dome(id.xy, pixel.depth);
  }
  let opacity = select(1.0, mix(MIN_OPACITY, 1.0, density), is_colored);
  let behind = view.background.a * (1.0 - opacity);
  let alpha = opacity + behind;
  textureStore(image, id.xy, vec4f((color * opacity + view.background.rgb * behind) / alpha, alpha));
}
