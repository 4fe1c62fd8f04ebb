// Motion blur of a layer. A pixel gathers along its own motion, and along the longest that crosses its tile (McGuire and
// others, "A Reconstruction Filter for Plausible Motion Blur", 2012).
#import "render/lens/gather.wgsl"
#import "render/lens/store.wgsl"
#import "render/shading/r2_sequence.wgsl"

// Each way from the pixel.
const MAX_TAPS = 24.0;

// The longest motion that crosses a tile, of the tiles that show anything.
fn dominant_motion(tile: vec2u, lane: u32) -> vec2f {
  let around = tiles_around(tile);
  var longest = 0u;
  for (var i = lane; i < around.z * around.w; i += BLUR_TILE_SIZE * BLUR_TILE_SIZE) {
    let other = around.xy + vec2u(i % around.z, i / around.z);
    let texel = textureLoad(blur_tiles, other, 0);
    let motion = unpack_motion_key(texel.y);
    let offset = (vec2f(tile) - vec2f(other)) * f32(BLUR_TILE_SIZE);
    let miss = offset - motion * clamp(dot(offset, motion) / max(dot(motion, motion), 1e-6), -0.5, 0.5);
    longest = max(longest, select(0u, texel.y, texel.z != 0u && length(miss) < 1.42 * f32(BLUR_TILE_SIZE)));
  }
  return unpack_motion_key(workgroup_maxima(lane, vec3u(0u, longest, 0u)).y);
}

// How much of a step at `distance` from a streak's middle lies on it.
fn overlap(streak: f32, distance: f32, step: f32) -> f32 {
  return clamp(0.5 * (max(streak, 1.0) + step) - distance, 0.0, step);
}

// On the same surface, as in 2D, what moves faster counts as in front.
fn moving_side(center: CenterSurface, own_length: f32, pixel: vec2i, tap: BlurPixel) -> f32 {
  let side = side_of(center, vec2f(clamped_pixel(pixel)), tap.depth);
  return select(side, -1.0, side == 0.0 && length(unpack2x16float(tap.word)) > 1.5 * own_length + 1.0);
}

// `is_own` says which of the two sums the taps along `motion` go to.
fn add_line(old: BlurSums, center: CenterSurface, own_length: f32, motion: vec2f, is_own: bool, jitter: f32) -> BlurSums {
  var sums = old;
  let direction = normalize_or(vec3f(motion, 0.0), vec3f()).xy;
  let reach = 0.5 * length(motion) - 0.5;
  let taps = min(ceil(reach), MAX_TAPS);
  // Where there are too few for one at each pixel, they thin out with distance, so that short streaks are found too.
  let growth = max(reach - taps, 0.0) / (taps * taps);
  for (var i = 0.0; i < taps; i += 1.0) {
    let step = 1.0 + growth * (2.0 * i + 1.0);
    let middle = 0.5 + i + growth * i * i + 0.5 * step;
    let offset = vec2i(round(direction * (middle + (step - 1.0) * (jitter - 0.5))));
    for (var way = -1; way <= 1; way += 2) {
      let pixel = center.pixel + way * offset;
      let tap = load_blur_pixel(pixel);
      let its_motion = unpack2x16float(tap.word);
      let scattered = overlap(abs(dot(its_motion, direction)), middle, step) / max(length(its_motion), 1.0);
      let weights = select(vec2f(scattered, 0.0), vec2f(0.0, overlap(own_length, middle, step)), is_own);
      sums = add_tap(sums, center, tap, moving_side(center, own_length, pixel, tap), weights, 1.0);
    }
  }
  return sums;
}

@compute @workgroup_size(BLUR_TILE_SIZE, BLUR_TILE_SIZE)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(workgroup_id) tile: vec3u, @builtin(local_invocation_index) lane: u32) {
  let dominant = dominant_motion(tile.xy, lane);
  let center = center_at(clamped_pixel(vec2i(id.xy)));
  let own = load_blur_pixel(center.pixel);
  var sums = add_tap(BlurSums(), center, own, 0.0, vec2f(0.0, 1.0), 1.0);
  if any(dominant != vec2f()) {
    let motion = unpack2x16float(own.word);
    let jitter = r2_dither(id.xxxx, id.yyyy, 0u).x;
    sums = add_line(sums, center, length(motion), motion, true, jitter);
    sums = add_line(sums, center, length(motion), dominant, false, jitter);
  }
  if all(id.xy < view.size) {
    store_soft_depth(center, sums);
  }
  // Depth of field then blurs a streak as it does what made it.
  let colors = resolved_colors(sums);
  let coverage = select(1.0 - sums.farther.x / sums.rest_weight, min(sums.nearer.x, 1.0), is_front_stronger(sums));
  store_blur_pixel(id.xy, lane, BlurPixel(colors[0] + colors[1], strongest_depth(center, sums), bitcast<u32>(coverage)), vec2f());
}
