// Scatter as gather, for both kinds of blur (Jimenez, "Next Generation Post Processing in Call of Duty: Advanced Warfare",
// 2014). What is in front of a pixel spreads over it by its own kernel. All else is averaged by the pixel's kernel, which
// also stands in for what the pixel hides.
#import "render/lens/load.wgsl"
#import "render/lens/params.wgsl"

@binding(auto) var blur_tiles: texture_2d<u32>;
// The depth without the layer.
@binding(auto) var background_depth: UnfilterableTexture;
@binding(auto) var merged_depth: texture_storage_2d<rgba32float, write>;

// The surface at the pixel that gathers.
struct CenterSurface {
  pixel: vec2i,
  depth: f32,
  gradient: vec2f,
  // What is within this of its depth, or of its plane, is the same surface.
  tolerance: f32,
}

fn center_at(pixel: vec2i) -> CenterSurface {
  let depth = load_blur_pixel(pixel).depth;
  let before = depth - vec2f(load_blur_pixel(pixel - vec2i(1, 0)).depth, load_blur_pixel(pixel - vec2i(0, 1)).depth);
  let after = vec2f(load_blur_pixel(pixel + vec2i(1, 0)).depth, load_blur_pixel(pixel + vec2i(0, 1)).depth) - depth;
  // The minmod limiter ignores the side that is across a silhouette.
  let gradient = clamp(after, min(before, vec2f()), max(before, vec2f()));
  let nearer = depth_from_distance(linear_depth(depth) * (1.0 - EDGE_THRESHOLD));
  return CenterSurface(pixel, depth, gradient, abs(nearer - abs(depth)) + 1e-6 * abs(depth));
}

// -1 for what is in front of the centre's surface, 1 for what is behind it, and 0 for the same surface.
fn side_of(center: CenterSurface, pixel: vec2f, depth: f32) -> f32 {
  let difference = depth - center.depth;
  let from_plane = difference - dot(center.gradient, min(pixel, vec2f(view.size - 1u)) - vec2f(center.pixel));
  return f32(min(difference, from_plane) > center.tolerance) - f32(max(difference, from_plane) < -center.tolerance);
}

struct BlurSums {
  // The colour and the weight of what is in front, and of the rest.
  front: vec4f,
  front_weight: f32,
  rest: vec4f,
  rest_weight: f32,
  // For what is in front and what is behind: the weight, and that times the depth from the centre's.
  nearer: vec2f,
  farther: vec2f,
}

// `weights` are by the tap's own kernel, which sums to 1, and by the centre's. `coverage` of the tap is at its depth.
fn add_tap(old: BlurSums, center: CenterSurface, tap: BlurPixel, side: f32, weights: vec2f, coverage: f32) -> BlurSums {
  let front = select(0.0, weights.x, side < 0.0);
  let rest = select(weights.y, 0.0, side < 0.0);
  let moments = vec2f(1.0, tap.depth - center.depth);
  return BlurSums(
    old.front + tap.color * front, old.front_weight + front, old.rest + tap.color * rest, old.rest_weight + rest,
    old.nearer + moments * (front * coverage), old.farther + moments * select(0.0, rest, side > 0.0),
  );
}

// What the front and the rest each give to the pixel.
fn resolved_colors(sums: BlurSums) -> mat2x4f {
  return mat2x4f(sums.front / max(sums.front_weight, 1.0), sums.rest * (saturate(1.0 - sums.front_weight) / max(sums.rest_weight, 1e-20)));
}

fn mean_depth(center: CenterSurface, moments: vec2f) -> f32 {
  return center.depth + moments.y / max(moments.x, 1e-20);
}

// Whether the pixel gets more from what is in front than from the rest.
fn is_front_stronger(sums: BlurSums) -> bool {
  let colors = resolved_colors(sums);
  return dot(colors[0] - colors[1], vec4f(1.0)) > 0.0 && sums.nearer.x > 0.0;
}

fn strongest_depth(center: CenterSurface, sums: BlurSums) -> f32 {
  return select(center.depth, mean_depth(center, sums.nearer), is_front_stronger(sums));
}

// A blurred outline hides only part of the particles behind it. So the pixel's depth gets a soft edge, between its own
// surface and whichever other one has most of it.
fn store_soft_depth(center: CenterSurface, sums: BlurSums) {
  if blur_params.writes_depth == 0u {
    return;
  }
  const MIN_FRACTION = 0.004;
  var texel = textureLoad(scene_depth, center.pixel, 0);
  let far_fraction = far_fraction_of(texel);
  let earlier = max(select(1.0 - far_fraction, far_fraction, texel.x == abs(center.depth)), MIN_FRACTION);
  let nearer = min(sums.nearer.x, 1.0 - MIN_FRACTION);
  let farther = min(saturate(1.0 - sums.front_weight) * sums.farther.x / max(sums.rest_weight, 1e-20), 1.0 - MIN_FRACTION);
  // A blurred pixel's colour no longer belongs to particular samples.
  texel.z = select(texel.z, far_fraction, sums.front_weight > 0.0 || sums.rest_weight > 1.0 + MIN_FRACTION);
  var is_layer_near = load_blur_pixel(center.pixel).color.a > 0.0;
  if nearer > max(earlier, farther) {
    is_layer_near = sums.front.a > 0.5 * sums.nearer.x;
    texel = vec4f(abs(vec2f(mean_depth(center, sums.nearer), center.depth)), 1.0 - nearer, 0.0);
  } else if farther > earlier {
    texel = vec4f(abs(vec2f(center.depth, mean_depth(center, sums.farther))), farther, 0.0);
  }
  // What the layer leaves uncovered must show all that is in front of the background, or that would show through smoke.
  let colors = resolved_colors(sums);
  let uncovered = min(1.0 - colors[0].a - colors[1].a, 1.0 - MIN_FRACTION);
  var background = far_plane_depth();
  if blur_params.has_background_depth != 0u {
    background = textureLoad(background_depth, center.pixel, 0).x * view.depth_sign;
  }
  if is_layer_near && uncovered > MIN_FRACTION && background > texel.x * view.depth_sign {
    texel.y = abs(max(background, texel.y * view.depth_sign));
    texel.z = select(uncovered, texel.z, abs(uncovered - far_fraction_of(texel)) < MIN_FRACTION);
  }
  textureStore(merged_depth, center.pixel, texel);
}
